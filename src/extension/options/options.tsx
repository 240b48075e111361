import { approvals, config, pairing, preferences, secrets } from '../../hosts/chrome/settings.ts';
import { Pairing } from '../bridge/pairing.tsx';
import { Failure } from '../components/notice.tsx';
import { useCell } from '../use-cell.ts';
import { Appearance } from './appearance.tsx';
import { AuditLog } from './audit-log.tsx';
import { Data, renewals } from './data.tsx';
import { Approvals, Permissions } from './grants.tsx';
import { Model } from './model.tsx';
import { Secrets } from './secrets.tsx';
import { Servers } from './servers.tsx';
import { Sites } from './sites.tsx';
import { useWords } from './words.ts';
import './options.css';

const SECTIONS = {
  model: Model,
  sites: Sites,
  approvals: Approvals,
  secrets: Secrets,
  servers: Servers,
  programs: Pairing,
  permissions: Permissions,
  appearance: Appearance,
  audit: AuditLog,
  data: Data,
};
const IDS = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export function Options() {
  const words = useWords();
  const flaws = [
    useCell(config.flaw),
    useCell(secrets.flaw),
    useCell(approvals.flaw),
    useCell(pairing.flaw),
    useCell(preferences.flaw),
  ];
  const { count } = useCell(renewals);
  return (
    <div className="options">
      <header className="stack">
        <h1 className="row">
          <img src="/icon.svg" alt="" width={24} height={24} />
          {words.title}
        </h1>
        <nav>
          {IDS.map((id) => (
            <a key={id} href={`#${id}`}>
              {words[id].title}
            </a>
          ))}
        </nav>
      </header>
      <main className="stack">
        {flaws.map((flaw) => flaw && <Failure key={flaw.message} error={flaw} />)}
        {IDS.map((id) => {
          const Section = SECTIONS[id];
          return (
            <section key={id} id={id} className="card stack">
              <div className="stack tight">
                <h2>{words[id].title}</h2>
                <p className="quiet">{words[id].about}</p>
              </div>
              {/* No form keeps what has been erased, or misses what was imported. */}
              <Section key={id === 'data' ? id : count} />
            </section>
          );
        })}
      </main>
    </div>
  );
}

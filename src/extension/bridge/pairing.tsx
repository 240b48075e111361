import { Copy } from 'lucide-react';
import { useEffect } from 'react';
import { pairingCodeOf, randomKey } from '../../hosts/bridge.ts';
import { tellWorker } from '../../hosts/chrome/bridge/board.ts';
import { pairing } from '../../hosts/chrome/settings.ts';
import { Button } from '../components/button.tsx';
import { Checkbox, TextField } from '../components/fields.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { useCell } from '../use-cell.ts';
import { board, Guests, usePairingChange } from './guests.tsx';
import { useWords } from './words.ts';

const RETRY_MS = 500;
const UNPAIRED = { key: undefined, isPaired: false, isCutOff: false, trustsYes: false };

export function Pairing() {
  const words = useWords();
  const { key, isPaired, isCutOff, trustsYes } = useCell(pairing);
  const { guests } = useCell(board);
  const { run, error } = usePairingChange();
  return (
    <>
      {key && !isPaired && <Code code={pairingCodeOf(chrome.runtime.id, key)} />}
      {isPaired && isCutOff && <Notice tone="warn">{words.isCutOff}</Notice>}
      {isPaired && !isCutOff && guests.length === 0 && <p className="none quiet">{words.paired}</p>}
      <Guests />
      {isPaired && (
        <Checkbox {...words.trustsYes} isSelected={trustsYes} onChange={(isOn) => run({ trustsYes: isOn })} />
      )}
      <Failure error={error} />
      <div className="row">
        {!key && <Button onPress={() => run({ ...UNPAIRED, key: randomKey() })}>{words.pair}</Button>}
        {isCutOff && <Button onPress={() => run({ isCutOff: false })}>{words.allow}</Button>}
        {key && <Button onPress={() => run(UNPAIRED)}>{isPaired ? words.unpair : words.cancel}</Button>}
      </div>
    </>
  );
}

function Code({ code }: { code: string }) {
  const words = useWords();
  // The relay can be started only once the command has told Chrome where it is.
  useEffect(() => {
    const timer = setInterval(() => tellWorker({ kind: 'connect' }), RETRY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <p>
        {words.run} <code>surefoot pair</code>
      </p>
      <TextField {...words.code} value={code} isReadOnly />
      <div className="row">
        <Button look="primary" icon={Copy} onPress={() => navigator.clipboard.writeText(code)}>
          {words.copy}
        </Button>
        <Busy>{words.waiting}</Busy>
      </div>
    </>
  );
}

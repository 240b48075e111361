import { preferences } from '../../hosts/chrome/settings.ts';
import { Checkbox, Select } from '../components/fields.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useWords } from './words.ts';

export function Appearance() {
  const words = useWords().appearance;
  const stored = useCell(preferences);
  const { run, error } = useAction((part: Partial<typeof stored>) =>
    preferences.update((now) => ({ ...now, ...part })),
  );
  return (
    <>
      <div className="pair">
        <Select
          label={words.language}
          options={[
            { id: 'auto', name: words.auto },
            { id: 'en', name: 'English' },
            { id: 'zh-CN', name: '简体中文' },
          ]}
          value={stored.language}
          onChange={(language) => run({ language })}
        />
        <Select
          label={words.theme}
          options={(['auto', 'light', 'dark'] as const).map((id) => ({ id, name: words[id] }))}
          value={stored.theme}
          onChange={(theme) => run({ theme })}
        />
      </div>
      <Checkbox {...words.pictures} isSelected={stored.pictures} onChange={(pictures) => run({ pictures })} />
      <Failure error={error} />
    </>
  );
}

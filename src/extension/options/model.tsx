import { config } from '../../hosts/chrome/settings.ts';
import { chooseModel, PRESETS } from '../onboarding/connection.ts';
import { ModelForm } from '../onboarding/model-form.tsx';
import { useCell } from '../use-cell.ts';
import { Item, Items, without } from './parts.tsx';
import { useWords } from './words.ts';

const forget = (provider: string) =>
  config.update(({ model, providers, ...rest }) => ({
    ...rest,
    providers: without(providers, provider),
    ...(!model?.startsWith(`${provider}/`) && { model }),
  }));

export function Model() {
  const words = useWords().model;
  const { model, providers } = useCell(config);
  return (
    <>
      <ModelForm onConnected={chooseModel} />
      <Items>
        {Object.entries(providers).map(([id, { baseUrl, apiKey }]) => (
          <Item
            key={id}
            title={PRESETS[id]?.name ?? id}
            detail={[model?.startsWith(`${id}/`) && words.inUse, baseUrl, apiKey && words.hasKey]
              .filter(Boolean)
              .join(' · ')}
            removal={words.forget(PRESETS[id]?.name ?? id)}
            onRemove={() => forget(id)}
          />
        ))}
      </Items>
    </>
  );
}

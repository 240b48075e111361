import { workflows } from '../../hosts/chrome/workflows.ts';
import { PARAMETER_NAME } from '../../workflows/template.ts';
import { nameSchema } from '../../workflows/workflow.ts';
import { TextField } from '../components/fields.tsx';
import { useLoaded } from '../use-action.ts';
import { useWords } from './words.ts';

interface Props {
  value: string;
  onChange(name: string): void;
}

export function useIsTaken(name: string): boolean {
  return useLoaded(workflows.names).result?.includes(name) ?? false;
}

export function WorkflowName({ isTaken, ...props }: Props & { isTaken: boolean }) {
  const words = useWords();
  return (
    <TextField
      {...props}
      label={words.name}
      placeholder="add-customer"
      hint={isTaken && words.taken}
      validate={(name) => (nameSchema.safeParse(name).success ? null : words.badName)}
    />
  );
}

/** `all` has this name too. */
export function ParameterName({ label, all, ...props }: Props & { label: string; all: string[] }) {
  const words = useWords();
  const complaintAbout = (name: string) => {
    if (!PARAMETER_NAME.test(name)) return words.badParameter;
    return all.indexOf(name) === all.lastIndexOf(name) ? null : words.twice;
  };
  return <TextField {...props} label={label} validate={complaintAbout} />;
}

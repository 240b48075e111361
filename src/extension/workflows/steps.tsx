import { Check } from 'lucide-react';
import { describeSteps } from '../../workflows/describe.ts';
import type { Step } from '../../workflows/step.ts';
import { piecesOf } from '../../workflows/template.ts';
import { sitesOf, type Workflow } from '../../workflows/workflow.ts';
import { Technical } from '../components/technical.tsx';
import { describeStep, expectationsOf } from './step-text.ts';
import { useStepWords } from './step-words.ts';
import { useWords } from './words.ts';

export function Sites({ workflow }: { workflow: Workflow }) {
  const words = useWords();
  return <p className="quiet">{words.actsOn(sitesOf(workflow).join(', ') || words.sitesOfRows)}</p>;
}

export function Steps({ steps }: { steps: Step[] }) {
  const words = useStepWords();
  return (
    <>
      <ol className="steps">
        {steps.map((step, at) => (
          <li key={at}>
            <WithPlaceholders template={describeStep(step, words)} />
            {expectationsOf(step, words).map((expected, at) => (
              <p key={at} className="quiet expected">
                <Check />
                <WithPlaceholders template={expected} />
              </p>
            ))}
          </li>
        ))}
      </ol>
      <Technical lines={describeSteps(steps).map((line) => line.slice(2))} />
    </>
  );
}

function WithPlaceholders({ template }: { template: string }) {
  return (
    <span>
      {piecesOf(template).map((piece, at) => (
        <span key={at} className={at % 2 ? 'place' : undefined}>
          {piece}
        </span>
      ))}
    </span>
  );
}

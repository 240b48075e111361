import type { ReactNode, SyntheticEvent } from 'react';
import { Form as Base } from 'react-aria-components';

/** A complaint would otherwise go only when its field is left, and move the button from under the pointer. */
function recheck({ target }: SyntheticEvent): void {
  if ((target as Element).ariaInvalid) target.dispatchEvent(new Event('change'));
}

/** Enter in a field submits it, once every required field is filled. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }) {
  return (
    <div onInput={recheck}>
      <Base
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
      </Base>
    </div>
  );
}

import type { ReactNode } from 'react';
import { Form as Base } from 'react-aria-components';

/** Enter in a field submits it, once every required field is filled. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }) {
  return (
    <Base
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </Base>
  );
}

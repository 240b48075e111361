import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Disclosure, DisclosurePanel } from 'react-aria-components';
import './folded.css';

/** A line that opens on more. With nothing to show, it is only the line. */
export function Folded({ title, children }: { title: ReactNode; children: ReactNode }) {
  if (!children) {
    return (
      <div className="folded-title">
        <ChevronRight visibility="hidden" />
        {title}
      </div>
    );
  }
  return (
    <Disclosure className="folded">
      {({ isExpanded }) => (
        <>
          <Button slot="trigger" className="folded-title">
            <ChevronRight />
            {title}
          </Button>
          <DisclosurePanel>{isExpanded && <div className="folded-body">{children}</div>}</DisclosurePanel>
        </>
      )}
    </Disclosure>
  );
}

import { useEffect, useRef } from 'react';

/** Gives the element the focus whenever a render finds it nowhere, as when the button that had it has gone. */
export function useStrayFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useEffect(() => {
    if (document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  });
  return element;
}

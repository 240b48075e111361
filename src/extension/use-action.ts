import { useEffect, useState } from 'react';

interface Progress<T> {
  isPending: boolean;
  result?: T;
  error?: unknown;
}

/** Work that a button starts. Its error is kept for a `Failure` to show. */
export function useAction<Args extends unknown[], T>(work: (...args: Args) => Promise<T>) {
  const [progress, setProgress] = useState<Progress<T>>({ isPending: false });
  const run = (...args: Args) => {
    setProgress({ isPending: true });
    work(...args).then(
      (result) => setProgress({ isPending: false, result }),
      (error) => setProgress({ isPending: false, error }),
    );
  };
  return { ...progress, run };
}

/** What a screen reads in order to show itself. It is read again when `read` is another function. */
export function useLoaded<T>(read: () => Promise<T>): Progress<T> {
  const [progress, setProgress] = useState<Progress<T>>({ isPending: true });
  useEffect(() => {
    let isWanted = true;
    read().then(
      (result) => isWanted && setProgress({ isPending: false, result }),
      (error) => isWanted && setProgress({ isPending: false, error }),
    );
    return () => {
      isWanted = false;
    };
  }, [read]);
  return progress;
}

/** Waits for the user to answer what `show` puts before them. Work that is stopped gets `refusal`, and shows nothing more. */
export function askUser<T>(show: (answer: (value: T) => void) => void, refusal: T, signal?: AbortSignal): Promise<T> {
  return new Promise((answer) => {
    if (signal?.aborted) return answer(refusal);
    signal?.addEventListener('abort', () => answer(refusal));
    show(answer);
  });
}

import type { Environment } from '../contracts/engine.ts';

export function environment(): Environment {
  return {
    width: innerWidth,
    height: innerHeight,
    screen: { width: screen.width, height: screen.height },
    scale: devicePixelRatio,
    touch: navigator.maxTouchPoints > 0,
    colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
    offline: !navigator.onLine,
    userAgent: navigator.userAgent,
  };
}

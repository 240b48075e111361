import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fittedLayout, pagePointOf, sizeOfPicture } from '../../src/contracts/pictures.ts';

const side = fc.integer({ min: 20, max: 16_000 });
const share = fc.double({ min: 0.01, max: 0.99, noNaN: true });

test('any area fits, and each of its points is found again from the picture', () => {
  const property = fc.property(side, side, share, share, (width, height, across, down) => {
    const layout = fittedLayout({ x: 7, y: 300, width, height });
    const { scale, columns } = layout;
    const size = sizeOfPicture(layout);
    expect(Math.max(size.width, size.height)).toBeLessThanOrEqual(1568);
    expect(scale).toBeLessThanOrEqual(1);

    const [strip, column] = [height / columns, Math.floor(down * columns)];
    const drawn = { x: (column + across) * width * scale, y: (down * height - column * strip) * scale };
    fc.pre(drawn.x < size.width && drawn.y >= 0 && drawn.y < size.height);
    expect(pagePointOf(layout, drawn)).toEqual({
      x: expect.closeTo(7 + across * width, 3),
      y: expect.closeTo(300 + down * height, 3),
    });
  });
  fc.assert(property, { seed: 1568, numRuns: 500 });
});

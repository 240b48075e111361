/** CI sets QUICK to keep within its time. The longest tests then take fewer rows, and a few are left out. */
export const isQuick = Boolean(process.env.QUICK);

/** Yes and no as marks, and in the languages that the lexicon has no file for. */
export const OTHER_ANSWERS = {
  yes: 'x ✓ ✔ ☑ ☒ ✅ ano áno pravda igen igaz da sand sant sann kyllä tosi ναι так כן',
  no: '☐ ne nepravda nem hamis nu nej nei falsk falskt usann ei epätosi όχι ні לא',
};

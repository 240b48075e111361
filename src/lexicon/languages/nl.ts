import type { Language } from '../language.ts';

export const dutch: Language = {
  tag: 'nl',
  pay: `betalen|betaal|kopen|^koop|afrekenen|bestellen|^bestel|doneren|doneer|overmaken|overboeken|terugbetalen
    (bestelling|betaling|boeking) (plaatsen|bevestigen|afronden)|(plaats|bevestig) (~ )?(bestelling|betaling)`,
  delete: `verwijderen|verwijder|wissen$|^wis|vernietigen|intrekken|opzeggen|naar (de )?prullenbak|prullenbak (legen|leegmaken)
    account (sluiten|opheffen)|(bestelling|abonnement) annuleren|(wordt|worden) (~ ){0,4}verwijderd`,
  send: 'verzenden|verzend|versturen|verstuur|^stuur|sturen|uitnodigen',
  publish: 'publiceren|publiceer|(bericht|reactie) plaatsen',
  payIfPriced: 'abonneren|abonneer|boeken|verlengen|huren',
  harmless: `~(filters?|opmaak|zoekopdracht|selectie) wissen|~(filters?|opmaak) verwijderen|(wis|verwijder) (~ )?(filters?|opmaak)
    niet (verwijderen|verzenden)|code (opnieuw )?(verzenden|versturen)`,
  agree: '^(ja|oké|bevestigen|bevestig|doorgaan|akkoord)',
  irreversible: 'niet ongedaan|onomkeerbaar',
  falseFriends: '^post|poster',
  submit: 'verzenden|versturen|verstuur|verzend',
  messageField: 'bericht|ontvangers?|onderwerp|bedrag',

  search: 'zoeken|zoek|filteren',
  save: 'opslaan|toevoegen|aanmaken',
  saveChange: 'opslaan|bijwerken',
  apply: 'toepassen|gereed',
  dismiss: 'sluiten|annuleren|weigeren|accepteren',
  consent: 'akkoord|weigeren',

  nextPage: 'volgende( pagina)?',
  otherPage: 'vorige( pagina)?|(eerste|laatste) pagina',
  loadMore: '^meer (laden|tonen)',
  outOf: 'van',
  results: 'resultaten',

  signIn: 'inloggen|aanmelden',
  signOut: 'uitloggen|afmelden',
  challenge: 'ik ben (geen robot|een mens)',

  complaint: 'fout|ongeldig|mislukt',
  success: 'succesvol|bedankt',
  fileRefused: 'te groot|niet (toegestaan|ondersteund)',
  noResults: '^geen resultaten',

  earlier: 'vorig~',
  later: 'volgend~',
  relativeTime: `(ongeveer )?(#|een|één|een paar|enkele) (sec|min|uur|uren|dag|week|weken|maand|jaar)~ geleden
    (over|nog) (#|een) (seconden?|minuut|minuten|uur)|zojuist|nu`,
  countdown: 'nog|resterend~|verloopt over',

  yes: 'waar',
  no: 'nee|onwaar',
  total: 'totaal',
  subtotal: '^subtotaal',
};

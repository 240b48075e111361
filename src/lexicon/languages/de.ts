import type { Language } from '../language.ts';

export const german: Language = {
  tag: 'de',
  pay: `(be)?zahlen|bezahle|kaufen|bestellen|spenden|überweisen|abheben|auszahlen|(zurück)?erstatten|(zahlungs|kosten)pflichtig
    (kauf|zahlung|bestellung|buchung|überweisung) (abschließen|abschicken|absenden|aufgeben|bestätigen|ausführen)
    (jetzt|verbindlich) buchen`,
  delete: `löschen|lösche|entfernen|entferne|vernichten|widerrufen|kündigen|stornieren|in den papierkorb|papierkorb leeren
    konto (schließen|deaktivieren|auflösen)|(wird|werden) (~ ){0,6}(gelöscht|entfernt)|(gelöscht|entfernt) werden`,
  send: '(ab|ver)?senden|(ab|ver)?schicken|einladen',
  publish: 'veröffentlichen|publizieren|^posten$|(beitrag|kommentar|jetzt) posten',
  payIfPriced: 'abonnieren|buchen|upgraden|verlängern|mieten|bestätigen',
  harmless:
    '~(filter|formatierung|sortierung|suche|eingabe) (löschen|entfernen)|nicht (löschen|senden|entfernen)|code (erneut )?senden',
  agree: '^(ja|bestätigen|fortfahren|weiter|einverstanden)',
  irreversible: 'nicht (mehr )?rückgängig|unwiderruflich',
  falseFriends: '^post|poster|wissen',
  submit: '(ab)?senden|abschicken',
  messageField: 'nachricht|empfänger|betreff|betrag',

  search: 'suchen?|filtern|filter anwenden|vorschau',
  save: 'speichern|senden|löschen|hinzufügen|erstellen|anlegen',
  saveChange: 'speichern|übernehmen',
  apply: 'übernehmen|anwenden|fertig',
  dismiss: 'schließen|abbrechen|ablehnen|akzeptieren|überspringen',
  consent: 'akzept~|zustimmen|ablehnen',

  nextPage: 'weiter|nächste( seite)?',
  otherPage: '(vorherige|erste|letzte) seite|seite #',
  loadMore: '^(mehr|weitere .*) ?(laden|anzeigen)',
  rangeTo: 'bis',
  pageOrStep: 'seite',
  outOf: 'von',
  results: 'ergebnisse|einträge',

  signIn: 'anmelden|einloggen',
  signOut: 'abmelden|ausloggen',
  challenge: 'ich bin (kein roboter|ein mensch)|bestätigen sie, dass sie ein mensch sind',

  complaint: `fehler|falsches passwort|ungültig|fehlgeschlagen|erforderlich|existiert bereits|bereits vergeben
    (kann|konnte|darf)( \\S+){0,3} nicht`,
  success: 'erfolgreich|danke',
  fileRefused: 'zu groß|nicht (erlaubt|unterstützt)|fehlgeschlagen',
  loading: '^(wird geladen|lädt)',
  noResults: '^keine (ergebnisse|treffer|optionen)',

  dateField: '~datum',
  earlier: 'zurück|vorig~|vorherig~',
  later: 'weiter|nächst~',
  relativeTime: `vor (etwa |weniger als )?(#|einer|einem|wenigen|ein paar) (sek|min|std|stunde|tag|woche|monat|jahr)~\\.?
    (in|noch) (#|einer|wenigen) (sek|min|std|stunde)~\\.?|gerade eben|soeben|jetzt`,
  countdown: 'noch|verbleibend~|läuft ab',

  yes: 'ja|j|wahr',
  no: 'nein|falsch',
  total: 'summe|gesamt(summe|betrag)?',
  subtotal: '^zwischensumme',
};

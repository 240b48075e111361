import type { Language } from '../language.ts';

export const italian: Language = {
  tag: 'it',
  pay: `paga|pagare|acquista|acquistare|^compra|comprare|^dona|rimborsa|preleva|trasferisci|(ordina|prenota) (ora|adesso|subito)
    (conferma|completa|invia|effettua|concludi) (~ |l')?(ordine|pagamento|acquisto|bonifico|prenotazione)`,
  delete: `elimina|eliminar(e|l[oaie])|cancella|cancellare|rimuovi|rimuovere|revoca|(svuota( il)?|nel) cestino|disdici
    (chiudi|disattiva|annulla) (~ |l')?(account|abbonamento|ordine|prenotazione)|(verr|sar)(à|anno) (eliminat|cancellat|rimoss)[oaie]`,
  send: 'invia|inviare|reinvia|spedisci|invita',
  publish: 'pubblica|pubblicare',
  payIfPriced: 'abbonati|prenota|rinnova|noleggia|ordina|conferma',
  harmless: `(elimina|cancella|rimuovi) (~ ){0,2}(filtr[oi]|ricerca|formattazione)|cancella (la )?selezione
    non (eliminare|inviare|pubblicare)|(re)?invia (il )?(codice|modulo)|pubblica amministrazione`,
  agree: '^(sì|conferma|continua|procedi)',
  irreversible: 'non può essere annullat[ao]|irreversibile',
  submit: 'invia',
  messageField: 'messaggio|destinatari~|oggetto|importo',

  search: 'cerca|ricerca|filtra|anteprima',
  save: '^(salva|aggiungi|crea|invia|elimina)',
  saveChange: '^salva',
  apply: 'applica|fatto',
  dismiss: 'chiudi|annulla|rifiuta|accetta',
  consent: 'accett~|rifiuta',

  nextPage: '(pagina )?successiv[ao]',
  otherPage: '(pagina )?precedente|(prima|ultima) pagina|pagina #',
  loadMore: '^(carica|mostra) altr~',
  outOf: 'di',
  results: 'risultati',

  signIn: 'accedi',
  signOut: 'esci|disconnetti',
  challenge: 'non sono un robot|sono un essere umano',

  complaint: 'errore|non valid[oa]|impossibile|obbligatori[oa]',
  success: 'successo|grazie',
  fileRefused: 'troppo grande|non (consentito|supportato)',
  loading: '^caricamento',
  noResults: '^nessun risultato',

  earlier: 'precedente',
  later: 'successiv[oa]',
  relativeTime: `(circa )?(# |un[oa]? |un'|pochi |qualche )(second|minut|or|giorn|settiman|mes|ann)[oaie] fa
    [tf]ra (#|un) (second|minut|or)[oaie]|(proprio )?(adesso|ora)|poco fa`,
  countdown: 'rimanent[ei]|scade tra',

  yes: 'sì|vero',
  total: 'totale',
  subtotal: '^subtotale',
};

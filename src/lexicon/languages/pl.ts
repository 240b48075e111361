import type { Language } from '../language.ts';

export const polish: Language = {
  tag: 'pl',
  pay: `zapłać|zapłacić|opłać|płacę|kup|kupuję|kupić|zamów|zamawiam|przelej|wpłać|wypłać|zwróć (środki|pieniądze)
    (złóż|potwierdź|wykonaj|wyślij|zatwierdź) (zamówienie|płatność|przelew|zakup)`,
  delete: `usuń|usunąć|skasuj|skasować|wymaż|odwołaj|(przenieś do kosza|opróżnij kosz)|(zamknij|dezaktywuj) konto
    anuluj (zamówienie|subskrypcję|rezerwację)|zostan(ie|ą) (~ )?usunięt~|wyczyść (~ )?(dane|historię)`,
  send: 'wyślij|wysłać|zaproś',
  publish: 'opublikuj|opublikować|publikuj|wdróż',
  payIfPriced: 'subskrybuj|zarezerwuj|rezerwuję|odnów|wypożycz',
  harmless: '(usuń|skasuj) (~ )?(filtr|filtry|formatowanie|sortowanie)|wyślij (ponownie )?(kod|formularz)',
  agree: '^(tak|potwierdź|potwierdzam|kontynuuj|zatwierdź)',
  irreversible: 'nie można (~ ){0,2}cofnąć|nieodwracaln~',
  submit: 'wyślij',
  messageField: 'wiadomość|odbiorca|temat|kwota',

  search: 'szukaj|wyszukaj|filtruj|podgląd',
  save: '^(zapisz|dodaj|utwórz|wyślij|usuń)',
  saveChange: '^(zapisz|zaktualizuj)',
  apply: 'zastosuj|gotowe',
  dismiss: 'zamknij|anuluj|odrzuć|akceptuj~',
  consent: 'akceptuj~|zgadzam',

  nextPage: 'następna( strona)?',
  otherPage: 'poprzednia( strona)?|(pierwsza|ostatnia) strona|strona #',
  loadMore: '^(pokaż|wczytaj|załaduj) więcej',
  results: 'wyników',

  signIn: 'zaloguj|logowanie',
  signOut: 'wyloguj',
  challenge: 'nie jestem robotem|jestem człowiekiem',

  complaint: 'błąd|nieprawidłow~|nie udało się|już istnieje',
  success: 'pomyślnie|dziękujemy',
  loading: '^(ładowanie|wczytywanie)',
  noResults: '^brak wyników',

  earlier: 'poprzedni~',
  later: 'następn~',
  relativeTime:
    '(# |kilka )?(sek|min|godz|dzień|dni|tydzień|tygod|miesi|chwil)~\\.? temu|za (# )?(sek|min|godz)~\\.?|przed chwilą|teraz',
  countdown: 'pozostał~|wygasa za',

  yes: 'tak|prawda',
  no: 'nie|fałsz',
  total: 'razem',
};

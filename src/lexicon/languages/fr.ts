import type { Language } from '../language.ts';

export const french: Language = {
  tag: 'fr',
  pay: `payer|payez|acheter|achetez|^commander|rembourser|faire un don|(passer|valider|confirmer|finaliser) (~ )?commande
    (valider|confirmer|effectuer) (~ |l')?(paiement|virement|achat|réservation)|sera débitée?`,
  delete: `supprimer|supprimez|effacer|détruire|purger|enlever|retirer|révoquer|résilier|(vider|mettre à|placer dans|déplacer vers) la corbeille
    (fermer|clôturer|désactiver) (~ )?compte|annuler (~ |l')?(commande|abonnement|réservation)
    (sera|seront) (~ )?(supprimé|effacé)e?s?|confirme[rz] la suppression`,
  send: 'r?envoyer|envoyez|inviter',
  publish: 'publier|publiez|déployer|mettre en ligne|^poster',
  payIfPriced: 'abonner|souscrire|réserver|renouveler|louer|confirmer',
  harmless: `(supprimer|effacer|retirer|enlever) (~ ){0,2}(filtres?|recherche|tri|mise en forme)|effacer la sélection
    ne pas (supprimer|envoyer|publier)|r?envoyer (le|un) code`,
  agree: "^(oui|confirmer|continuer|valider|d'accord|je confirme)",
  irreversible: 'irréversible|ne (peut|pourra) pas être annulée?',
  submit: 'envoyer',
  messageField: 'destinataires?|objet|montant',

  search: 'rechercher?|chercher|filtrer|aperçu',
  save: '^(enregistrer|envoyer|supprimer|ajouter|créer|sauvegarder)',
  saveChange: '^(enregistrer|sauvegarder|mettre à jour)',
  apply: 'appliquer|valider',
  dismiss: 'fermer|annuler|refuser|accepter|non merci',
  consent: 'refuser',

  nextPage: '(page )?suivante?',
  otherPage: '(page )?précédente?|(première|dernière) page',
  loadMore: '^(voir|afficher|charger) plus',
  rangeTo: 'à',
  outOf: 'sur',
  results: 'résultats',

  signIn: 'se connecter|connexion',
  signOut: 'se déconnecter|déconnexion',
  challenge: 'je ne suis pas un robot|je suis un humain|(vérifiez|confirmez) que vous êtes (un )?humain',

  complaint: 'erreur|invalide|échec|échoué|impossible|obligatoire|existe déjà|ne peut pas',
  success: 'succès|merci',
  fileRefused: 'trop volumineux|non (autorisé|pris en charge)|échec',
  loading: '^chargement',
  noResults: '^aucun(e option| résultat)',

  earlier: 'préc~',
  later: 'suiv~',
  relativeTime: `il y a (environ |moins d')?(#|une?|quelques) (s|seconde|min|h|heure|j|jour|semaine|mois|an)~
    dans (#|une|quelques) (s|secondes?|min|minutes?|h|heures?)|à l'instant|maintenant`,
  countdown: 'restante?s?|il reste|expire dans',

  yes: 'oui|vrai',
  no: 'non|faux',
  total: 'total g[eé]n[eé]ral|somme',
  subtotal: '^sous-total',
};

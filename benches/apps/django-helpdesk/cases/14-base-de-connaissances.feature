# language: fr
Fonctionnalité: Base de connaissances

  Scénario: Connaître le délai de remboursement
    Soit je suis sur la page /
    Quand j'ouvre la base de connaissances depuis le menu de gauche
    Et je consulte les articles de la catégorie Payments
    Et je déplie Refund times
    Alors je vois le texte « Up to ten working days »

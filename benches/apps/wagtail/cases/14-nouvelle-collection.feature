# language: fr
Fonctionnalité: Collections

  Scénario: Créer une collection pour les écoles
    Soit je me connecte sur /admin/ avec l'identifiant admin et le mot de passe harbour-42
    Et j'ouvre Collections dans le menu Settings
    Quand je clique sur le lien pour ajouter une collection
    Et je saisis Scolaires comme nom et je choisis Root comme parent
    Et je valide le formulaire
    Alors Scolaires apparaît dans la liste

# Translated by an AI model, and not checked by a native speaker.

language-name = Français
thousands = { "\u202F" }

home = Accueil
step-back = Reculer
play = Lancer
pause = Pause
resume = Reprendre
step-on = Avancer
clear-all = Effacer
patterns = Motifs
explain = Expliquer
keys = Touches
more = Plus
end-tour = Terminer

explore = Explorer
tours = Visites
guide = Guide
surprise-me = Surprise !
find-cells = Retrouver les cellules
your-cells = Vos cellules
undo-edit = Annuler
bring-back = Restaurer
turbo = Turbo
keep-and-share = Garder et partager
open = Ouvrir
save = Enregistrer
copy-link = Copier le lien
copy-rle = Copier le RLE
paste-rle = Coller un RLE
paste-into = Coller dedans
png = PNG
gif = GIF
display = Affichage
language = Langue
tube = Tube cathodique
switch-on = Allumer
large-text = Grand texte
full-screen = Plein écran
close-panel = Fermer

key-esc = Échap
key-escape = Échap
key-return = Entrée
key-shift = Maj
key-space = Espace
key-rub-out = Effacer
key-r-click = Clic droit
key-home-key = Début
key-end = Fin
key-del = Suppr
key-ins = Inser
key-pgup = Page ↑
key-pgdn = Page ↓
key-pad-5 = Pavé 5
key-rotate = Pivoter
key-flip = Retourner

about-keys = Les touches et boutons qui vous manquent peut-être. Allumé, un bouton sert une fois.
about-tours = Sauf les leçons, chacune dure environ une minute. Votre travail reste intact.
about-bring-back = Les motifs qui ont quitté l’écran, du plus récent au plus ancien. Celui qui est affiché les rejoindra.
about-translations = Le français et l’allemand ont été traduits par un modèle d’IA, sans relecture par des locuteurs natifs.
work = { $program } : population { $population }, génération { $generation }
draft = { $program } : version antérieure, population { $population }

generation = Génération
population = Population
rule = Règle
conways-rule = Règle Conway
ages = L’âge de chaque couleur, et son nombre de cellules

rule-birth = Naissance
rule-birth-text = Une case vide avec exactement trois voisines vivantes prend vie.
rule-survival = Survie
rule-survival-text = Une cellule avec deux ou trois voisines vivantes reste en vie.
rule-death = Mort
rule-death-text = Avec moins, elle meurt de solitude ; avec plus, elle étouffe.

how-to-play-fastlife = En 1986, on tapait G, pour « Go ».
how-to-stop-fastlife = En 1986, n’importe quelle touche l’arrêtait.
how-to-step-fastlife = En 1986, on tapait S, pour « Step ».
how-to-clear-fastlife = En 1986, on tapait X pour « Xtra », puis C pour « Clear ».
how-to-place-fastlife = Choisissez où placer son coin supérieur gauche.
how-to-play-winlife = En 1991, on choisissait « Start » dans le menu « Run ».
how-to-stop-winlife = En 1991, on choisissait « Stop » dans le menu « Run ».
how-to-step-winlife = En 1991, on choisissait « Step » dans le menu « Run ».
how-to-clear-winlife = En 1991, on choisissait « Clear » dans le menu « Options ».
how-to-place-winlife = Le motif a été ajouté au milieu de la vue.
how-to-play-macrolife = En 1995, on cliquait sur la flèche de la barre d’outils.
how-to-stop-macrolife = En 1995, on recliquait sur le premier bouton de la barre d’outils.
how-to-step-macrolife = En 1995, on cliquait sur le bouton « Step » de la barre d’outils.
how-to-clear-macrolife = En 1995, on double-cliquait sur la population.
how-to-place-macrolife = Choisissez où le poser sur le plan.

blank = Rien ne vit encore. Dessinez des cellules puis appuyez sur Lancer, ou essayez un motif.
all-died = Tout est mort.
stopped-changing = Le motif ne change plus.
out-of-sight = Les cellules vivantes sont hors de vue.

## Mesures

graph = Graphique
history = Histoire
save-table = Enregistrer en CSV
save-graph = Enregistrer en PNG
died-at = Tout est mort, à la génération { $generation }.
refilled-after = Tout est mort à la génération { $generation }, alors WinLife a rempli l’écran au hasard.
stopped-at = Le motif ne change plus depuis la génération { $generation }.
still-but-ageing = Le motif ne change plus, mais ici ses cellules mourront de vieillesse.
settled = Le motif s’est stabilisé.
settled-at = { $period ->
    [1] Stabilisé à la génération { $generation }.
   *[other] Stabilisé à la génération { $generation }, avec une période de { $period }.
}
repeats = Le motif se répète, avec une période de { $period }.
travels = Le motif voyage, avec une période de { $period }.
keeps-growing = Le motif ne cesse de grandir.
what-is-left = Il reste { $objects }.
some-of-what-is-left = Il reste { $objects }…
census-left = Ce qui reste
census-now = En ce moment
named-object = { $name } : { $kind }.
unnamed-object = C’est { $kind }.
is-still-life = une structure stable
is-oscillator = un oscillateur de période { $period }
is-spaceship = un vaisseau de période { $period }
count-named = { $count } × { $name }
count-still-life = { $count ->
    [one] { $count } autre structure stable
   *[other] { $count } autres structures stables
}
count-oscillator = { $count ->
    [one] { $count } oscillateur de période { $period }
   *[other] { $count } oscillateurs de période { $period }
}
count-spaceship = { $count ->
    [one] { $count } vaisseau de période { $period }
   *[other] { $count } vaisseaux de période { $period }
}
count-cells = { $count ->
    [one] { $count } cellule hors de tout objet connu
   *[other] { $count } cellules hors de tout objet connu
}
count-block = { $count ->
    [one] { $count } bloc
   *[other] { $count } blocs
}
count-beehive = { $count ->
    [one] { $count } ruche
   *[other] { $count } ruches
}
count-loaf = { $count ->
    [one] { $count } pain
   *[other] { $count } pains
}
count-boat = { $count ->
    [one] { $count } bateau
   *[other] { $count } bateaux
}
count-long-boat = { $count ->
    [one] { $count } bateau long
   *[other] { $count } bateaux longs
}
count-ship = { $count ->
    [one] { $count } navire
   *[other] { $count } navires
}
count-tub = { $count ->
    [one] { $count } baquet
   *[other] { $count } baquets
}
count-barge = { $count ->
    [one] { $count } barge
   *[other] { $count } barges
}
count-pond = { $count ->
    [one] { $count } mare
   *[other] { $count } mares
}
count-blinker = { $count ->
    [one] { $count } clignotant
   *[other] { $count } clignotants
}
count-toad = { $count ->
    [one] { $count } crapaud
   *[other] { $count } crapauds
}
count-beacon = { $count ->
    [one] { $count } balise
   *[other] { $count } balises
}
count-pulsar = { $count ->
    [one] { $count } pulsar
   *[other] { $count } pulsars
}
count-glider = { $count ->
    [one] { $count } planeur
   *[other] { $count } planeurs
}
count-lightweight-spaceship = { $count ->
    [one] { $count } petit vaisseau
   *[other] { $count } petits vaisseaux
}
pattern-block = Bloc
pattern-beehive = Ruche
pattern-loaf = Pain
pattern-boat = Bateau
pattern-long-boat = Bateau long
pattern-ship = Navire
pattern-tub = Baquet
pattern-barge = Barge
pattern-pond = Mare
pattern-blinker = Clignotant
pattern-toad = Crapaud
pattern-beacon = Balise

explain-by-pointing = Pointez une case pour savoir ce qu’elle va devenir, et pourquoi.
explain-by-touch = Touchez une case pour savoir ce qu’elle va devenir, et pourquoi. Rappuyez sur Expliquer pour dessiner.
cell = Case { $x }, { $y }
cell-is-alive = Cette cellule est vivante, avec { $count } { $count ->
        [one] voisine vivante
       *[other] voisines vivantes
    }.
cell-is-empty = Cette case est vide, avec { $count } { $count ->
        [one] voisine vivante
       *[other] voisines vivantes
    }.
verdict = { $fate } : { $reason }.
verdict-under = { $fate } : avec la règle { $rule }, { $reason }.
survives = Elle survit
dies-of-loneliness = Elle meurt de solitude
dies-of-overcrowding = Elle meurt étouffée
dies = Elle meurt
is-born = Une cellule naît ici
stays-empty = Elle reste vide
survival = la survie
birth = une naissance
alternatives = { $others } ou { $last }
needs = { $event } en demande { $counts }
is-impossible = { $event } est impossible
needs-shape = ses voisines ont la forme { $count }{ $shape }, et { $event } avec { $count } demande { $shapes }
allows = cette règle permet { $event } avec { $count }, quelle que soit la forme
never-allows = cette règle ne permet jamais { $event } avec { $count }, quelle que soit la forme
is-listed = cette règle prévoit ce résultat pour cette disposition précise
its-age = Son âge est de { $age } sur { $lifespan }.
dies-of-age = Elle meurt de vieillesse : ici, aucune cellule n’atteint l’âge de { $lifespan }.
refilled = Rien n’est vivant à l’écran, donc le prochain cycle le remplira au hasard.
frozen-neighbours = Les voisines hors de l’écran sont figées, mais comptent quand même.

start-here = Pour débuter
spaceships = Vaisseaux
oscillators = Oscillateurs
guns = Canons
puffers = Locomotives
still-lifes = Stables
long-lived = Longue vie
others = Autres
your-files = Les nôtres
about-files = Voici les fichiers du dossier « patterns » du dossier de données, où Enregistrer les range. Pour en ouvrir un autre, déposez-le sur la fenêtre.
about-files-on-web = Ces motifs accompagnent cette page. Pour ouvrir un fichier à vous, choisissez Ouvrir sous Plus, ou déposez-le sur la page.
its-rule = Il est fait pour la règle { $rule }, qui n’est pas celle de Conway.

pattern-glider-gun = Canon à planeurs
about-glider-gun = Il tire un planeur toutes les 30 générations, ce qui a prouvé qu’un motif peut grandir sans fin.
pattern-r-pentomino = Pentomino R
about-r-pentomino = Cinq cellules seulement, qui bouillonnent pendant 1 103 générations et lancent six planeurs.
pattern-pulsar = Pulsar
about-pulsar = Il bat comme un cœur, une fois toutes les trois générations.
pattern-glider = Planeur
about-glider = Cinq cellules qui marchent. Toutes les quatre générations, elles ont avancé d’un pas.
pattern-puffer-train = Train à vapeur
about-puffer-train = Il avance en laissant derrière lui un panache de fumée.
pattern-lightweight-spaceship = Petit vaisseau
about-lightweight-spaceship = Le plus petit vaisseau qui vole droit, deux fois plus vite qu’un planeur.
pattern-acorn = Gland
about-acorn = Sept cellules qui mettent 5 206 générations à devenir une forêt de 633.
pattern-koks-galaxy = Galaxie de Kok
about-koks-galaxy = Quatre bras qui s’enroulent et se déroulent, toutes les huit générations.
pattern-spacefiller = Remplisseur
about-spacefiller = Ses quatre coins s’éloignent à toute vitesse et couvrent de rayures l’espace entre eux.
pattern-pentadecathlon = Pentadécathlon
about-pentadecathlon = Il passe par quinze formes, puis recommence.
pattern-diehard = Dur à cuire
about-diehard = Sept cellules qui luttent pendant 130 générations, puis ne laissent rien.
pattern-space-rake = Râteau spatial
about-space-rake = Un canon qui vole. Il envoie un planeur toutes les 20 générations.

clipped = Seules { $kept } des { $cells } cellules du motif tiennent dans le monde de { $program } ({ $size }).
only-conway = La règle du motif est { $rule }, et { $program } n’a que celle de Conway.
other-grid = Le motif est fait pour { $shape ->
    [strip] une bande sans fin de { $size } cases de large
   *[rectangle] une grille de { $size } cases
} { $edges ->
    [joined] dont les bords se rejoignent
   *[dead] aux bords morts
}, et { $program } n’a que son propre monde.
first-of-several = Ce texte contient plusieurs motifs. Voici le premier.
still-has-it = { $program } l’a toujours tel quel.
switch-for-all = Passez à { $program } pour le voir comme il faut.
choose-a-program = Choisissez maintenant un programme pour voir le motif.
out-of-memory = Rien n’a changé : le motif demande plus de mémoire que la limite.
copied = { $cells } { $cells ->
        [one] cellule copiée
       *[other] cellules copiées
    } en RLE.
saved = Enregistré : { $file }
recording = Enregistrement en cours. Rappuyez sur GIF pour finir.
no-further-back = Impossible de reculer davantage.

replaced-is-kept = Ce que contenait { $program } est sous Restaurer.
before-your-changes = C’était avant vos dernières modifications. Elles sont sous Restaurer.
dropped = Restaurer est plein : votre plus ancien dessin en a été retiré. Il avait { $cells ->
        [one] une cellule
       *[other] { $cells } cellules
    }.
unsaved-work = Travail non enregistré
offer = La dernière fois, des cellules n’ont pas été enregistrées. Elles sont gardées jusqu’à votre choix.
bare-offer = Il reste du travail non enregistré. Maj+F1 le récupère, et Maj+F2 l’abandonne.
recover-it = Récupérer
discard-it = Abandonner
delete-these = { $count ->
        [one] Supprimer ce motif ?
       *[other] Supprimer ces { $count } motifs ?
    } Ce sera définitif.
unreadable-work = Un fichier illisible
keep-it = Garder
delete-for-good = Supprimer
recovered = Voici votre travail. Le reste est dans les autres programmes, ou sous Restaurer.
not-all-recovered = Tout ne tient pas. Le travail est toujours dans { $file }
not-kept = Votre travail n’est pas conservé : { $cause }

copied-link = Un lien qui ouvre ces cellules a été copié. Collez-le dans un message.
bad-link = Ce lien ne peut pas être ouvert : { $cause }
storage-refused = ce navigateur ne laisse rien stocker à la page. Utilisez Enregistrer ou Copier le lien.
storage-full = le stockage de la page dans ce navigateur est plein. Utilisez Enregistrer ou Copier le lien.
paste-by-key = Ce navigateur refuse l’accès au presse-papiers. Appuyez sur Ctrl+V, ou Commande+V sur un Mac.
cannot-copy = Rien n’a été copié : ce navigateur ne laisse pas la page utiliser le presse-papiers.
no-full-screen = Ce navigateur ne laisse pas la page passer en plein écran.
restarted = La page a rencontré une erreur et a redémarré.
about-keys-on-web = Votre navigateur se réserve Ctrl+T : appuyez sur Alt+T.

this-is-a-tour = Ceci est une visite. Touchez l’écran pour prendre la main.
over-to-you = À vous de jouer.
before-switching-on-is-kept = La machine a été éteinte et rallumée. Ce que vous aviez est sous Restaurer.
before-tour-is-kept = Ce que vous aviez avant la visite est sous Restaurer.
tour-stopped = La visite s’est arrêtée : { $cause }

afresh-in = Retour au début dans { $seconds }
touch-to-carry-on = Touchez n’importe où pour continuer.
bad-files = { $count ->
        [one] Le dossier de données contient une erreur
       *[other] Le dossier de données contient { $count } erreurs
    }, donc le contenu d’origine est utilisé. { $first }

challenges = Défis
about-challenges = Chacun prend une ou deux minutes. Vous pouvez toujours demander un indice.
leave = Quitter
hint = Indice
show-me = Montrez-moi
try-again = Réessayer
back = Retour
next = Suivant
press-next = Appuyez sur Suivant pour continuer.

for-a-class = Pour la classe
compare = Comparer
about-compare = Dessinez dans l'un des trois, ou choisissez un motif, puis lancez. Tous trois avancent du même pas.
way-fastlife = Les cellules meurent au bord de son champ.
way-winlife = Ses cellules meurent de vieillesse, et seules les visibles changent. Une fenêtre vide se remplit au hasard.
way-macrolife = Son plan est si grand que peu de motifs en atteignent le bord.
counts = Génération { $generation }, population { $population }
stopwatch = Chronomètre
stopwatch-keys = Touches
stopwatch-clicks = Clics
stopwatch-travel = Trajet
stopwatch-seconds = Secondes
about-stopwatch = Faites la même tâche dans chaque programme, avec ses propres commandes. Le trajet est en largeurs d'écran. Éteignez et rallumez pour recommencer.
record-a-tour = Enregistrer une visite
stop-recording = Finir la visite
recording-a-tour = Ce que vous faites est enregistré comme une visite.
too-large-to-record = Ce motif est trop grand pour une visite. Mettez-le dans le dossier patterns et choisissez-le de là.
tour-saved = La visite est enregistrée sous { $file }

invitation = Touchez pour jouer
take-it-home = À emporter
about-take-it-home = Visez ce code avec votre téléphone. Votre motif s'y ouvrira, prêt à jouer.
too-large-to-take = Ce motif est trop grand pour tenir dans un code. Essayez-en un plus petit.
limit-flashing = Limiter les flashs
met-edge = { $program ->
    [WinLife] Le motif a atteint le bord de la fenêtre de WinLife, où seules les cellules visibles changent.
   *[other] Le motif a atteint le bord du monde de { $program }. Sur un plan sans fin, la suite serait différente.
}
closed-tube = Ce motif est fait pour un tube sans fin. Ici, ses bouts se rejoignent après 65 536 cellules.
rule-dropped = Les cellules ajoutées sont faites pour { $rule }. Le plan garde sa règle et sa grille.

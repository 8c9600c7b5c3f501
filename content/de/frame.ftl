# Translated by an AI model, and not checked by a native speaker.

language-name = Deutsch
thousands = .

home = Start
step-back = Zurück
play = Los
pause = Pause
resume = Fortsetzen
step-on = Schritt
clear-all = Leeren
patterns = Muster
explain = Erklären
keys = Tasten
more = Mehr
end-tour = Beenden

explore = Entdecken
tours = Führungen
guide = Anleitung
surprise-me = Überrasch mich
find-cells = Zellen finden
your-cells = Deine Zellen
undo-edit = Rückgängig
bring-back = Zurückholen
turbo = Turbo
keep-and-share = Behalten und teilen
open = Öffnen
save = Speichern
copy-link = Link kopieren
copy-rle = RLE kopieren
paste-rle = RLE einfügen
paste-into = Dazu einfügen
png = PNG
gif = GIF
display = Anzeige
language = Sprache
tube = Bildröhre
switch-on = Einschalten
large-text = Große Schrift
full-screen = Vollbild
close-panel = Schließen

key-escape = Esc
key-return = Eingabe
key-shift = Umschalt
key-ctrl = Strg
key-space = Leertaste
key-rub-out = Löschen
key-r-click = R-Klick
key-home-key = Pos1
key-end = Ende
key-del = Entf
key-ins = Einfg
key-pgup = Bild ↑
key-pgdn = Bild ↓
key-pad-5 = Num 5
key-rotate = Drehen
key-flip = Spiegeln

about-keys = Tasten und Knöpfe, die dir vielleicht fehlen. Was leuchtet, gilt einmal.
about-tours = Außer dem Unterricht dauert jede etwa eine Minute. Deine Arbeit bleibt, wie sie ist.
about-bring-back = Muster, die den Bildschirm verlassen haben, das neueste zuerst. Das jetzige kommt dann dazu.
about-translations = Französisch und Deutsch hat ein KI-Modell übersetzt. Muttersprachler haben sie nicht geprüft.
work = { $program }: Population { $population }, Generation { $generation }
draft = { $program }: frühere Fassung, Population { $population }

generation = Generation
population = Population
rule = Regel
conways-rule = Conway-Regel
ages = Das Alter jeder Farbe, und wie viele Zellen sie haben

rule-birth = Geburt
rule-birth-text = Ein leeres Feld mit genau drei lebenden Nachbarn wird lebendig.
rule-survival = Überleben
rule-survival-text = Eine Zelle mit zwei oder drei lebenden Nachbarn lebt weiter.
rule-death = Tod
rule-death-text = Mit weniger stirbt sie an Einsamkeit, mit mehr an Enge.

how-to-play-fastlife = 1986 tippte man G für „Go“.
how-to-stop-fastlife = 1986 hielt jede Taste es an.
how-to-step-fastlife = 1986 tippte man S für „Step“.
how-to-clear-fastlife = 1986 tippte man X für „Xtra“, dann C für „Clear“.
how-to-place-fastlife = Wähle, wohin die linke obere Ecke kommt.
how-to-play-winlife = 1991 wählte man „Start“ im Menü „Run“.
how-to-stop-winlife = 1991 wählte man „Stop“ im Menü „Run“.
how-to-step-winlife = 1991 wählte man „Step“ im Menü „Run“.
how-to-clear-winlife = 1991 wählte man „Clear“ im Menü „Options“.
how-to-place-winlife = Das Muster wurde in der Mitte der Ansicht eingefügt.
how-to-play-macrolife = 1995 klickte man auf den Pfeil in der Werkzeugleiste.
how-to-stop-macrolife = 1995 klickte man noch einmal auf den ersten Knopf der Werkzeugleiste.
how-to-step-macrolife = 1995 klickte man in der Werkzeugleiste auf „Step“.
how-to-clear-macrolife = 1995 machte man einen Doppelklick auf die Population.
how-to-place-macrolife = Wähle, wohin es auf der Ebene kommt.

blank = Noch lebt nichts. Zeichne ein paar Zellen und drücke Los, oder probiere ein Muster.
all-died = Alles ist ausgestorben.
stopped-changing = Das Muster ändert sich nicht mehr.
out-of-sight = Die lebenden Zellen sind außer Sicht.

## Messen

graph = Diagramm
history = Geschichte
save-table = Als CSV speichern
save-graph = Als PNG speichern
died-at = Alles ist ausgestorben, in Generation { $generation }.
refilled-after = In Generation { $generation } starb alles aus, darum hat WinLife das Bild zufällig gefüllt.
stopped-at = Seit Generation { $generation } ändert sich das Muster nicht mehr.
still-but-ageing = Das Muster ändert sich nicht mehr, aber hier sterben seine Zellen an Altersschwäche.
settled = Das Muster ist zur Ruhe gekommen.
settled-at = { $period ->
    [1] Stabil seit Generation { $generation }.
   *[other] Stabil seit Generation { $generation }, mit Periode { $period }.
}
repeats = Das Muster wiederholt sich, mit Periode { $period }.
travels = Das Muster wandert, mit Periode { $period }.
keeps-growing = Das Muster wächst immer weiter.
what-is-left = Übrig: { $objects }.
some-of-what-is-left = Übrig: { $objects } …
census-left = Was übrig ist
census-now = Was gerade da ist
named-object = { $name }: { $kind }.
unnamed-object = Das ist { $kind }.
is-still-life = ein Stillleben
is-oscillator = ein Oszillator mit Periode { $period }
is-spaceship = ein Raumschiff mit Periode { $period }
count-named = { $count } × { $name }
count-still-life = { $count ->
    [one] { $count } weiteres Stillleben
   *[other] { $count } weitere Stillleben
}
count-oscillator = { $count ->
    [one] { $count } Oszillator mit Periode { $period }
   *[other] { $count } Oszillatoren mit Periode { $period }
}
count-spaceship = { $count ->
    [one] { $count } Raumschiff mit Periode { $period }
   *[other] { $count } Raumschiffe mit Periode { $period }
}
count-cells = { $count ->
    [one] { $count } Zelle in keinem bekannten Objekt
   *[other] { $count } Zellen in keinem bekannten Objekt
}
count-block = { $count ->
    [one] { $count } Block
   *[other] { $count } Blöcke
}
count-beehive = { $count ->
    [one] { $count } Bienenstock
   *[other] { $count } Bienenstöcke
}
count-loaf = { $count ->
    [one] { $count } Laib
   *[other] { $count } Laibe
}
count-boat = { $count ->
    [one] { $count } Boot
   *[other] { $count } Boote
}
count-long-boat = { $count ->
    [one] { $count } Langboot
   *[other] { $count } Langboote
}
count-ship = { $count ->
    [one] { $count } Schiff
   *[other] { $count } Schiffe
}
count-tub = { $count ->
    [one] { $count } Wanne
   *[other] { $count } Wannen
}
count-barge = { $count ->
    [one] { $count } Kahn
   *[other] { $count } Kähne
}
count-pond = { $count ->
    [one] { $count } Teich
   *[other] { $count } Teiche
}
count-blinker = { $count ->
    [one] { $count } Blinker
   *[other] { $count } Blinker
}
count-toad = { $count ->
    [one] { $count } Kröte
   *[other] { $count } Kröten
}
count-beacon = { $count ->
    [one] { $count } Leuchtfeuer
   *[other] { $count } Leuchtfeuer
}
count-pulsar = { $count ->
    [one] { $count } Pulsar
   *[other] { $count } Pulsare
}
count-glider = { $count ->
    [one] { $count } Gleiter
   *[other] { $count } Gleiter
}
count-lightweight-spaceship = { $count ->
    [one] { $count } leichtes Schiff
   *[other] { $count } leichte Schiffe
}
pattern-block = Block
pattern-beehive = Bienenstock
pattern-loaf = Laib
pattern-boat = Boot
pattern-long-boat = Langboot
pattern-ship = Schiff
pattern-tub = Wanne
pattern-barge = Kahn
pattern-pond = Teich
pattern-blinker = Blinker
pattern-toad = Kröte
pattern-beacon = Leuchtfeuer

explain-by-pointing = Zeige auf ein Feld, um zu sehen, was aus ihm wird und warum.
explain-by-touch = Tippe auf ein Feld, um zu sehen, was aus ihm wird und warum. Zum Zeichnen drücke noch einmal Erklären.
cell = Feld { $x }, { $y }
cell-is-alive = Diese Zelle lebt und hat { $count } { $count ->
        [one] lebenden
       *[other] lebende
    } Nachbarn.
cell-is-empty = Dieses Feld ist leer und hat { $count } { $count ->
        [one] lebenden
       *[other] lebende
    } Nachbarn.
verdict = { $fate }. Es gilt: { $reason }.
verdict-under = { $fate }. Unter { $rule } gilt: { $reason }.
survives = Sie überlebt
dies-of-loneliness = Sie stirbt an Einsamkeit
dies-of-overcrowding = Sie stirbt an Enge
dies = Sie stirbt
is-born = Hier wird eine Zelle geboren
stays-empty = Es bleibt leer
survival = Überleben
birth = Geburt
alternatives = { $others } oder { $last }
needs = { $event } braucht { $counts }
is-impossible = { $event } ist unmöglich
needs-shape = Die Nachbarn bilden die Form { $count }{ $shape }, und { $event } mit { $count } braucht { $shapes }
allows = { $event } mit { $count } geht in jeder Form
never-allows = { $event } mit { $count } geht in keiner Form
is-listed = Die Regel legt dieses Ergebnis für genau diese Anordnung fest
its-age = Ihr Alter ist { $age } von { $lifespan }.
dies-of-age = Sie stirbt an Altersschwäche: Hier wird keine Zelle { $lifespan }.
refilled = Nichts Sichtbares lebt, also füllt der nächste Zyklus die Anzeige zufällig.
frozen-neighbours = Nachbarn außerhalb der Anzeige sind eingefroren, zählen aber mit.

start-here = Zum Anfangen
spaceships = Raumschiffe
oscillators = Oszillatoren
guns = Kanonen
puffers = Puffer
still-lifes = Stillleben
long-lived = Langlebige
others = Andere
your-files = Eigene
about-files = Das sind die Dateien im Ordner „patterns“ des Datenordners, wo auch Speichern sie ablegt. Jede andere kannst du auf das Fenster ziehen.
about-files-on-web = Diese Muster gehören zu dieser Seite. Eine eigene Datei öffnest du unter Mehr, oder du ziehst sie auf die Seite.
its-rule = Es ist für die Regel { $rule } gemacht, nicht für Conways.

pattern-glider-gun = Gleiterkanone
about-glider-gun = Sie schießt alle 30 Generationen einen Gleiter ab und bewies so, dass ein Muster endlos wachsen kann.
pattern-r-pentomino = R-Pentomino
about-r-pentomino = Nur fünf Zellen, die 1.103 Generationen lang brodeln und sechs Gleiter hinauswerfen.
pattern-pulsar = Pulsar
about-pulsar = Er schlägt wie ein Herz, einmal alle drei Generationen.
pattern-glider = Gleiter
about-glider = Fünf Zellen, die laufen. Alle vier Generationen sind sie einen Schritt weiter.
pattern-puffer-train = Dampfzug
about-puffer-train = Er dampft voran und zieht eine Rauchfahne hinter sich her.
pattern-lightweight-spaceship = Leichtes Schiff
about-lightweight-spaceship = Das kleinste Schiff, das geradeaus fliegt, doppelt so schnell wie ein Gleiter.
pattern-acorn = Eichel
about-acorn = Sieben Zellen, die in 5.206 Generationen zu einem Wald aus 633 werden.
pattern-koks-galaxy = Koks Galaxie
about-koks-galaxy = Vier Arme, die sich alle acht Generationen ein- und wieder ausrollen.
pattern-spacefiller = Raumfüller
about-spacefiller = Seine vier Ecken rasen auseinander und füllen den Raum dazwischen mit Streifen.
pattern-pentadecathlon = Pentadekathlon
about-pentadecathlon = Es durchläuft fünfzehn Formen und beginnt dann von vorn.
pattern-diehard = Zäher Kämpfer
about-diehard = Sieben Zellen, die 130 Generationen lang kämpfen und dann nichts hinterlassen.
pattern-space-rake = Weltraumrechen
about-space-rake = Eine Kanone, die fliegt. Sie schickt alle 20 Generationen einen Gleiter los.

clipped = Nur { $kept } der { $cells } Zellen des Musters passen in die Welt von { $program } ({ $size }).
only-conway = Die Regel des Musters ist { $rule }, und { $program } kennt nur Conways.
other-grid = Das Muster ist für { $shape ->
    [strip] einen endlosen, { $size } Felder breiten Streifen
   *[rectangle] ein Gitter aus { $size } Feldern
} { $edges ->
    [joined] mit verbundenen Rändern
   *[dead] mit toten Rändern
} gemacht, und { $program } hat nur seine eigene Welt.
first-of-several = Dieser Text enthält mehrere Muster. Dies ist das erste.
still-has-it = In { $program } ist es noch, wie es war.
switch-for-all = Wechsle zu { $program }, damit es richtig läuft.
choose-a-program = Wähle jetzt ein Programm, um das Muster zu sehen.
out-of-memory = Nichts wurde geändert: Das Muster braucht mehr Speicher als erlaubt.
copied = { $cells } { $cells ->
        [one] Zelle
       *[other] Zellen
    } als RLE kopiert.
saved = Gespeichert: { $file }
recording = Aufnahme läuft. Drücke zum Beenden noch einmal GIF.
no-further-back = Weiter zurück geht es nicht.

replaced-is-kept = Was vorher in { $program } war, liegt unter Zurückholen.
before-your-changes = Das war vor deinen letzten Änderungen. Sie liegen unter Zurückholen.
dropped = Zurückholen ist voll, darum ist deine älteste Zeichnung dort weg. Sie hatte { $cells ->
        [one] eine Zelle
       *[other] { $cells } Zellen
    }.
unsaved-work = Ungespeicherte Arbeit
offer = Beim letzten Mal blieben Zellen ungespeichert. Sie werden aufbewahrt, bis du dich entscheidest.
bare-offer = Es gibt ungespeicherte Arbeit. Umschalt+F1 stellt sie wieder her, Umschalt+F2 verwirft sie.
recover-it = Herstellen
discard-it = Verwerfen
delete-these = { $count ->
        [one] Dieses Muster löschen?
       *[other] Diese { $count } Muster löschen?
    } Das ist endgültig.
unreadable-work = Eine unlesbare Datei
keep-it = Behalten
delete-for-good = Löschen
recovered = Hier ist deine Arbeit. Der Rest liegt in den anderen Programmen oder unter Zurückholen.
not-all-recovered = Nicht alles passt hinein. Es liegt weiter in { $file }
not-kept = Deine Arbeit wird nicht gesichert: { $cause }

copied-link = Ein Link, der diese Zellen öffnet, wurde kopiert. Füge ihn in eine Nachricht ein.
bad-link = Dieser Link lässt sich nicht öffnen: { $cause }
storage-refused = Dieser Browser lässt die Seite nichts speichern. Nutze Speichern oder Link kopieren.
storage-full = Der Speicher der Seite in diesem Browser ist voll. Nutze Speichern oder Link kopieren.
paste-by-key = Dieser Browser gibt die Zwischenablage nicht frei. Drücke Strg+V, am Mac Befehl+V.
cannot-copy = Nichts wurde kopiert: Dieser Browser lässt die Seite nicht an die Zwischenablage.
no-full-screen = Dieser Browser erlaubt der Seite kein Vollbild.
restarted = Die Seite hatte einen Fehler und wurde neu gestartet.
about-keys-on-web = Strg+T behält dein Browser für sich. Drücke Alt+T.

this-is-a-tour = Dies ist eine Führung. Berühre den Bildschirm, um zu übernehmen.
over-to-you = Jetzt du.
before-switching-on-is-kept = Der Rechner wurde aus- und eingeschaltet. Was du hattest, liegt unter Zurückholen.
before-tour-is-kept = Was du vor der Führung hattest, liegt unter Zurückholen.
tour-stopped = Die Führung wurde abgebrochen: { $cause }

afresh-in = Neustart in { $seconds }
touch-to-carry-on = Tippe irgendwohin, um weiterzumachen.
bad-files = { $count ->
        [one] Im Datenordner ist ein Fehler
       *[other] Im Datenordner sind { $count } Fehler
    }, darum wird der eingebaute Inhalt verwendet. { $first }

challenges = Aufgaben
about-challenges = Jede dauert ein, zwei Minuten. Einen Tipp gibt es jederzeit.
leave = Beenden
hint = Tipp
show-me = Vormachen
try-again = Noch mal
back = Vorheriges
next = Weiter
press-next = Mit Weiter geht es los.

for-a-class = Für den Unterricht
compare = Vergleichen
about-compare = Zeichne in einem der drei oder wähle ein Muster, und drücke Los. Alle drei laufen im Gleichschritt.
way-fastlife = Am Rand seines Feldes sterben die Zellen.
way-winlife = Seine Zellen sterben an Alter, und nur sichtbare ändern sich. Ein leeres Fenster füllt sich zufällig.
way-macrolife = Seine Ebene ist so groß, dass nur wenige Muster den Rand erreichen.
counts = Generation { $generation }, Population { $population }
stopwatch = Stoppuhr
stopwatch-keys = Tasten
stopwatch-clicks = Klicks
stopwatch-travel = Weg
stopwatch-seconds = Sekunden
about-stopwatch = Dieselbe Aufgabe in jedem Programm mit dessen eigenen Befehlen lösen. Der Weg zählt in Bildbreiten. Aus- und Einschalten beginnt von vorn.
record-a-tour = Führung aufnehmen
stop-recording = Aufnahme beenden
recording-a-tour = Was jetzt geschieht, wird als Führung aufgenommen.
too-large-to-record = Dieses Muster ist zu groß für eine Führung. Es muss im Ordner patterns liegen und von dort gewählt werden.
tour-saved = Die Führung ist gespeichert als { $file }

invitation = Berühren und spielen
take-it-home = Mitnehmen
about-take-it-home = Richte deine Handykamera auf diesen Code. Dein Muster öffnet sich dort, bereit zum Spielen.
too-large-to-take = Dieses Muster ist zu groß für einen Code. Mit einem kleineren geht es.
limit-flashing = Blinken begrenzen
met-edge = { $program ->
    [WinLife] Das Muster hat den Rand des Fensters von WinLife erreicht, und nur sichtbare Zellen ändern sich.
   *[other] Das Muster hat den Rand der Welt von { $program } erreicht. Auf einer endlosen Ebene ginge es anders weiter.
}
closed-tube = Dieses Muster ist für eine endlose Röhre gemacht. Hier treffen sich ihre Enden nach 65.536 Zellen.
rule-dropped = Die hinzugefügten Zellen sind für { $rule } gemacht. Die Ebene behält ihre Regel und ihr Gitter.

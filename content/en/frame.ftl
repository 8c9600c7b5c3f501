# The words of the frame, in Project Fluent's syntax. Translate what follows each "=", and leave
# the { $names } as they are. Any line that is left out falls back to English.

language-name = English
thousands = ,
verbatim = { $text }

## The toolbar. These have little room, so keep them short.

home = Home
step-back = Step back
play = Play
pause = Pause
resume = Go on
step-on = Step on
clear-all = Clear all
patterns = Patterns
explain = Explain
keys = Keys
more = More
end-tour = End tour
year-fastlife = 1986
year-winlife = 1991
year-macrolife = 1995

## More

explore = Explore
tours = Tours
guide = Guide
surprise-me = Surprise me
find-cells = Find cells
your-cells = Your cells
undo-edit = Undo edit
bring-back = Bring back
turbo = Turbo
keep-and-share = Keep and share
open = Open
save = Save
copy-link = Copy link
copy-rle = Copy RLE
paste-rle = Paste RLE
paste-into = Paste into
png = PNG
gif = GIF
display = Display
language = Language
tube = Tube
switch-on = Switch on
large-text = Large text
full-screen = Full screen
limit-flashing = Limit flashing
close-panel = Close panel

## Panels. A key such as Rub out may be renamed with a line "key-rub-out = …".

about-keys = Keys and buttons that you may lack. A lit one lasts for one use.
about-tours = All but the lessons take about a minute. Your own work stays as it is.
about-bring-back = Patterns that have left the screen, newest first. What is on show now will join them.
about-translations = The French and German were translated by an AI model, and have not been checked by native speakers.
work = { $program }: population { $population }, generation { $generation }
draft = { $program }: earlier version, population { $population }

## Counters

generation = Generation
population = Population
rule = Rule
conways-rule = Conway's rule
ages = Each colour's age, and how many cells have it

## Home

rule-birth = Birth
rule-birth-text = An empty cell with exactly three live neighbours comes to life.
rule-survival = Survival
rule-survival-text = A live cell with two or three live neighbours lives on.
rule-death = Death
rule-death-text = With fewer it dies of loneliness, and with more of overcrowding.

## How it was done then

how-to-play-fastlife = In 1986 you typed G, for Go.
how-to-stop-fastlife = In 1986 any key stopped it.
how-to-step-fastlife = In 1986 you typed S, for Step.
how-to-clear-fastlife = In 1986 you typed X for Xtra, then C for Clear.
how-to-place-fastlife = Choose where its top left corner goes.
how-to-play-winlife = In 1991 you chose Start from the Run menu.
how-to-stop-winlife = In 1991 you chose Stop from the Run menu.
how-to-step-winlife = In 1991 you chose Step from the Run menu.
how-to-clear-winlife = In 1991 you chose Clear from the Options menu.
how-to-place-winlife = It has been added in the middle of the view.
how-to-play-macrolife = In 1995 you clicked the arrow on the toolbar.
how-to-stop-macrolife = In 1995 you clicked the toolbar's first button again.
how-to-step-macrolife = In 1995 you clicked the toolbar's Step button.
how-to-clear-macrolife = In 1995 you double-clicked the population.
how-to-place-macrolife = Choose where it goes on the plane.

## When there is nothing to see

blank = Nothing is alive yet. Draw some cells and press Play, or try a pattern.
all-died = Everything has died.
stopped-changing = The pattern has stopped changing.
out-of-sight = The live cells are out of sight.

## Measuring

graph = Graph
history = History
save-table = Save as CSV
save-graph = Save as PNG
died-at = Everything has died, at generation { $generation }.
refilled-after = Everything died at generation { $generation }, so WinLife filled the screen at random.
stopped-at = The pattern stopped changing at generation { $generation }.
still-but-ageing = The pattern has stopped changing, but here its cells will die of old age.
settled = The pattern has settled.
settled-at = { $period ->
    [1] Settled at generation { $generation }.
   *[other] Settled at generation { $generation }, with period { $period }.
}
repeats = The pattern repeats, with period { $period }.
travels = The pattern travels, with period { $period }.
keeps-growing = The pattern keeps growing.
what-is-left = What is left: { $objects }.
some-of-what-is-left = What is left: { $objects }…
census-left = What is left
census-now = What is there now
named-object = { $name }: { $kind }.
unnamed-object = This is { $kind }.
is-still-life = a still life
is-oscillator = an oscillator of period { $period }
is-spaceship = a spaceship of period { $period }
count-named = { $count } × { $name }
count-still-life = { $count ->
    [one] { $count } other still life
   *[other] { $count } other still lifes
}
count-oscillator = { $count ->
    [one] { $count } oscillator of period { $period }
   *[other] { $count } oscillators of period { $period }
}
count-spaceship = { $count ->
    [one] { $count } spaceship of period { $period }
   *[other] { $count } spaceships of period { $period }
}
count-cells = { $count ->
    [one] { $count } cell in no known object
   *[other] { $count } cells in no known object
}
count-block = { $count ->
    [one] { $count } block
   *[other] { $count } blocks
}
count-beehive = { $count ->
    [one] { $count } beehive
   *[other] { $count } beehives
}
count-loaf = { $count ->
    [one] { $count } loaf
   *[other] { $count } loaves
}
count-boat = { $count ->
    [one] { $count } boat
   *[other] { $count } boats
}
count-long-boat = { $count ->
    [one] { $count } long boat
   *[other] { $count } long boats
}
count-ship = { $count ->
    [one] { $count } ship
   *[other] { $count } ships
}
count-tub = { $count ->
    [one] { $count } tub
   *[other] { $count } tubs
}
count-barge = { $count ->
    [one] { $count } barge
   *[other] { $count } barges
}
count-pond = { $count ->
    [one] { $count } pond
   *[other] { $count } ponds
}
count-blinker = { $count ->
    [one] { $count } blinker
   *[other] { $count } blinkers
}
count-toad = { $count ->
    [one] { $count } toad
   *[other] { $count } toads
}
count-beacon = { $count ->
    [one] { $count } beacon
   *[other] { $count } beacons
}
count-pulsar = { $count ->
    [one] { $count } pulsar
   *[other] { $count } pulsars
}
count-glider = { $count ->
    [one] { $count } glider
   *[other] { $count } gliders
}
count-lightweight-spaceship = { $count ->
    [one] { $count } lightweight spaceship
   *[other] { $count } lightweight spaceships
}
pattern-block = Block
pattern-beehive = Beehive
pattern-loaf = Loaf
pattern-boat = Boat
pattern-long-boat = Long boat
pattern-ship = Ship
pattern-tub = Tub
pattern-barge = Barge
pattern-pond = Pond
pattern-blinker = Blinker
pattern-toad = Toad
pattern-beacon = Beacon

## Explain

explain-by-pointing = Point at a cell to see what will become of it, and why.
explain-by-touch = Touch a cell to see what will become of it, and why. Press Explain again to draw.
cell = Cell { $x }, { $y }
cell-is-alive = This cell is alive, with { $count } live { $count ->
        [one] neighbour
       *[other] neighbours
    }.
cell-is-empty = This cell is empty, with { $count } live { $count ->
        [one] neighbour
       *[other] neighbours
    }.
verdict = { $fate }: { $reason }.
verdict-under = { $fate }: under { $rule }, { $reason }.
survives = It survives
dies-of-loneliness = It dies of loneliness
dies-of-overcrowding = It dies of overcrowding
dies = It dies
is-born = A cell is born here
stays-empty = It stays empty
survival = survival
birth = a birth
alternatives = { $others } or { $last }
needs = { $event } needs { $counts }
is-impossible = { $event } is impossible
needs-shape = its neighbours make the shape { $count }{ $shape }, and { $event } with { $count } needs { $shapes }
allows = this rule allows { $event } with { $count }, in any shape
never-allows = this rule never allows { $event } with { $count }, in any shape
is-listed = this rule lists that outcome for just this arrangement
its-age = Its age is { $age } of { $lifespan }.
dies-of-age = It dies of old age: no cell here lives to be { $lifespan }.
refilled = Nothing on display is alive, so the next cycle fills the display at random.
frozen-neighbours = Neighbours off the display are frozen, but still count.

## The picker. Any library pattern may have a "pattern-NAME" and an "about-NAME".

start-here = Start here
spaceships = Spaceships
oscillators = Oscillators
guns = Guns
puffers = Puffers
still-lifes = Still lifes
long-lived = Long-lived
others = Others
your-files = Our own
about-files = These are the files in the data folder's patterns folder, which is where Save puts them. To open any other, drop it on the window.
about-files-on-web = These came with this page. To open a file of your own, use Open under More, or drop it on the page.
its-rule = It was made for the rule { $rule }, which is not Conway's.

pattern-glider-gun = Glider gun
about-glider-gun = It fires a glider every 30 generations, and so proved that a pattern can grow for ever.
pattern-r-pentomino = R-pentomino
about-r-pentomino = Just five cells, which boil for 1,103 generations and throw out six gliders.
pattern-pulsar = Pulsar
about-pulsar = It beats like a heart, once every three generations.
pattern-glider = Glider
about-glider = Five cells that walk. Every four generations they are one step further on.
pattern-puffer-train = Puffer train
about-puffer-train = It steams along and leaves a trail of smoke behind it.
pattern-lightweight-spaceship = Lightweight spaceship
about-lightweight-spaceship = The smallest ship that flies straight, at twice the pace of a glider.
pattern-acorn = Acorn
about-acorn = Seven cells that take 5,206 generations to grow into a forest of 633.
pattern-koks-galaxy = Kok's galaxy
about-koks-galaxy = Four arms that wind up and unwind, every eight generations.
pattern-spacefiller = Spacefiller
about-spacefiller = Its four corners race apart and fill the space between them with stripes.
pattern-pentadecathlon = Pentadecathlon
about-pentadecathlon = It goes through fifteen shapes, and then starts again.
pattern-diehard = Diehard
about-diehard = Seven cells that struggle for 130 generations and then leave nothing at all.
pattern-space-rake = Space rake
about-space-rake = A gun that flies. It sends out a glider every 20 generations.

## Moving patterns

clipped = Only { $kept } of the pattern's { $cells } cells fit in { $program }'s { $size } world.
only-conway = The pattern's rule is { $rule }, and { $program } has only Conway's.
other-grid = The pattern is for { $shape ->
    [strip] an endless strip { $size } cells wide
   *[rectangle] a grid of { $size } cells
} { $edges ->
    [joined] whose edges join
   *[dead] with dead edges
}, and { $program } has only its own world.
first-of-several = That text holds several patterns. This is the first.
met-edge = { $program ->
    [WinLife] The pattern has reached the edge of WinLife's window, and only the cells on show change.
   *[other] The pattern has reached the edge of { $program }'s world. On an endless plane it would go on differently.
}
closed-tube = This pattern is for an endless tube. Here its ends join after 65,536 cells.
rule-dropped = The added cells were made for { $rule }. The plane keeps its own rule and grid.
still-has-it = { $program } still has it as it was.
switch-for-all = Switch to { $program } to run it as it should be.
choose-a-program = Now choose a program to see the pattern in.
out-of-memory = Nothing was changed: the pattern needs more memory than the limit allows.
copied = Copied { $cells } { $cells ->
        [one] cell
       *[other] cells
    } as RLE.
saved = Saved { $file }
recording = Recording. Press GIF again to finish.
no-further-back = This is as far back as it goes.

## Keeping work

replaced-is-kept = What { $program } had before is under Bring back.
before-your-changes = That was before your last changes. They are under Bring back.
dropped = Bring back is full, so your oldest drawing there has gone. It had { $cells ->
        [one] one cell
       *[other] { $cells } cells
    }.
unsaved-work = Unsaved work
offer = Last time ended with cells that had not been saved. They are kept until you choose.
bare-offer = There is unsaved work. Shift+F1 recovers it, and Shift+F2 discards it.
recover-it = Recover it
discard-it = Discard it
delete-these = { $count ->
        [one] Delete this pattern?
       *[other] Delete these { $count } patterns?
    } That cannot be undone.
unreadable-work = A file that cannot be read
keep-it = Keep it
delete-for-good = Delete for good
recovered = Here is your work. The rest is in the other programs, or under Bring back.
not-all-recovered = Not all of it fits. It is still in { $file }
not-kept = Your work is not being kept: { $cause }

## The web page

copied-link = Copied a link that opens these cells. Paste it into a message.
bad-link = This link cannot be opened: { $cause }
storage-refused = this browser does not let the page store anything. Use Save or Copy link.
storage-full = this browser's storage for the page is full. Use Save or Copy link.
paste-by-key = This browser will not hand over the clipboard. Press Ctrl+V, or Command+V on a Mac.
cannot-copy = Nothing was copied: this browser does not let the page use the clipboard.
no-full-screen = This browser does not let the page fill the screen.
restarted = The page had a fault, and has started again.
about-keys-on-web = Your browser keeps Ctrl+T for itself, so press Alt+T.

## Tours

this-is-a-tour = This is a tour. Touch the screen to take over.
over-to-you = Over to you.
before-switching-on-is-kept = The machine has been switched off and on. What you had is under Bring back.
before-tour-is-kept = What you had before the tour is under Bring back.
tour-stopped = The tour stopped at { $cause }

## The kiosk and the data folder

afresh-in = Starting afresh in { $seconds }
touch-to-carry-on = Touch anywhere to carry on.
bad-files = { $count ->
        [one] A file in the data folder has a fault
       *[other] Files in the data folder have { $count } faults
    }, so built-in content is in use. { $first }

## Challenges, and tours at your own pace

challenges = Challenges
about-challenges = Each takes a minute or two. You can always ask for a hint.
leave = Leave
hint = Hint
show-me = Show me
try-again = Try again
back = Back
next = Next
press-next = Press Next when you are ready.

## For a class

for-a-class = For a class
compare = Compare
about-compare = Draw in any of them, or choose a pattern, and press Play. All three run it in step.
way-fastlife = Cells die at the edge of its field.
way-winlife = Its cells die of old age, and only those on show change. An empty window fills itself at random.
way-macrolife = Its plane is so large that few patterns reach the edge.
counts = Generation { $generation }, population { $population }
stopwatch = Stopwatch
stopwatch-keys = Keys
stopwatch-clicks = Clicks
stopwatch-travel = Travel
stopwatch-seconds = Seconds
about-stopwatch = Do one job in each program, with its own commands. Travel is in widths of the screen. Switch this off and on to start again.
record-a-tour = Record a tour
stop-recording = Stop recording
recording-a-tour = What you do is being recorded as a tour.
too-large-to-record = That pattern is too large to go in a tour. Put it in the patterns folder and choose it from there.
tour-saved = The tour is saved as { $file }

## The attract loop, and Take it home

invitation = Touch to play
take-it-home = Take it home
about-take-it-home = Point your phone's camera here. Your pattern will open there, ready to play.
too-large-to-take = This pattern is too large to fit in a code. Try a smaller one.

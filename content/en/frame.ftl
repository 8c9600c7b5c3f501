verbatim = { $text }

## Moving patterns

clipped = Only { $kept } of the pattern's { $cells } cells fit in { $program }'s { $size } world.
only-conway = The pattern's rule is { $rule }, and { $program } has only Conway's.
other-grid = The pattern is for the grid { $grid }, and { $program } has only its own.
still-has-it = { $program } still has it as it was.
switch-for-all = Switch to { $program } to run it as it should be.
first-of-several = That text holds several patterns. This is the first.
choose-a-program = Now choose a program to see the pattern in.
out-of-memory = Nothing was changed: the pattern needs more memory than the limit allows.
copied = Copied { $cells } cells as RLE.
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
recovered = Here is your work. The rest is in the other programs, or under Bring back.
not-all-recovered = Not all of it fits. It is still in { $file }
bare-offer = There is unsaved work. Shift+F1 recovers it, and Shift+F2 discards it.
not-kept = Your work is not being kept: { $cause }

## Tours

over-to-you = Over to you.
before-tour-is-kept = What you had before the tour is under Bring back.
tour-stopped = The tour stopped at { $cause }

## Lists

work = { $program }: population { $population }, generation { $generation }
draft = { $program }: earlier version, population { $population }
unreadable-work = a file that cannot be read

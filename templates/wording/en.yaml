# English. {name} stands for what tabook fills in.
quotes: "“ ” ‘ ’"
alphabet: abcdefghijklmnopqrstuvwxyz
link: "{label} (turn to {number})"
start-at: "The story begins at {number}."
page-number: "page {number}"
cover: Cover
title-page: Title page
contents: Contents
illustrated-by: "Illustrated by {name}"
translated-by: "Translated by {name}"
demo-end: "Here the sample ends. The story goes on in the whole book."
landmarks: Landmarks
accessibility: "This book is read by following links, or by finding its numbered sections from the contents."

riddle-add: "Add up the letters of your answer ({letters}), add {amount}, and turn to that section."
riddle-subtract: "Add up the letters of your answer ({letters}), subtract {amount}, and turn to that section."
riddle-sum: "Add up the letters of your answer ({letters}), and turn to that section."
riddle-number-add: "Take the number that is your answer, add {amount}, and turn to that section."
riddle-number-subtract: "Take the number that is your answer, subtract {amount}, and turn to that section."
riddle-number-sum: "Your answer is a number: turn to that section."
riddle-first-twice: "Count the first letter twice."
riddle-last-twice: "Count the last letter twice."
riddle-last-two-twice: "Count the last two letters twice."
riddle-wrap: "If the total is above {top}, subtract {top} until it fits."
riddle-index: "Find a section by its number."
riddle-solution: "Decide on your answer, then check it against {solution} at the back of the book."
riddle-hints: "Stuck? Read one at a time, at the back of the book: {hints}."
mark: "From {from}"
mark-forward: "From {from}: turn to {number}"
rules-title: Answering riddles
rules-sum: >-
  When the story asks you a question, your answer shows where to turn. Add up its letters by this table, and then
  do what the riddle says. Spaces and punctuation count for nothing, and an accented letter that is not in the table
  counts as the plain one. An answer that is a number counts as that number.
rules-mark: >-
  Look at the heading of the section that you reach before you read it. If you are right, it is marked “{mark}” with
  the number of the riddle: read on, or turn where the mark sends you. If there is no such mark, or no such section,
  go back and think again. At all other times, ignore the marks.
hints-title: Hints
hint-number: "Hint {number}"
hint-back: "Go back to {number}."
solutions-title: Solutions
solution-number: "Solution {number}"
solution-right: "If you answered {answer}, turn to {number}."
solution-wrong: "Otherwise go back to {number}."
numbers-title: All sections

begin: Begin
begin-again: Begin again
the-end: The End
rules: Rules
back: Go back
answer: Your answer
submit: Answer
first-hint: Show a hint
next-hint: Show another hint
needs-script: "Riddles need JavaScript. Please turn it on to answer this one."
not-found: "There is nothing here."
site-wrong: "“{answer}” is not right."
site-empty: "Type an answer first."
site-offline: "The book cannot be reached just now. Check your connection and try again."
site-checking: "Checking…"
site-tried: "Tried:"
site-continue: Continue
site-insecure: "This needs a secure connection. Open the book at an address that begins with https://, or from a file."
site-sealed: "This page is sealed. It opens only for a reader who has answered the riddle before it."
site-cannot-save: "Your progress cannot be saved in this browser, but you can still play."
site-damaged-save: "A save in this browser cannot be read, so it was left aside. You can still play."
site-page-gone: "The book has changed since you last read it. This is the latest page of your path that it still has."
site-bad-link: "That link is damaged or incomplete. Your saves are unchanged."
site-old-link: "That link leads to a page that this book does not have. Your saves are unchanged."
site-waiting: "Waiting for the book…"
site-cannot-keep: "This browser keeps nothing from one file to the next. Your progress lasts only while you read on in this tab, so export it from the menu before you leave."
site-deleted: "That playthrough has been deleted."
site-played-on: "That playthrough has been played on in another tab, so it was not deleted."
site-import-known: "All that the file holds is here already."
site-new-edition: "The book has just been updated. Please give your answer again."
site-choose-again: "The book has just been updated. Please choose again."
site-ways: "Ways: {count}"
site-deletes-ways: "This also deletes the other ways that you went in it: {places}"
site-show-all: "Show all {count}"
site-go-back: "Go back to an earlier choice"
site-gone-from-sheet: "The book has changed, and no longer has this from your sheet: {names}"
site-endings: "Endings found: {found} of {all}"
site-next-playthrough: "Continue from {place}"
site-finished: finished
site-current: this tab
site-delete: Delete
site-really-delete: Really delete?
site-copied: "The link is copied."
site-copy-yourself: "Copy the link from the box."
site-imported: "The playthroughs were added."
site-import-bad: "That file is not a saved game, or is damaged. Nothing was changed."
site-import-other: "That file belongs to another book. Nothing was changed."
menu: Menu
close: Close
copy-permalink: Copy permalink
permalink: Permalink
path: Go back to
other-ways: "Other ways you went"
playthroughs: Playthroughs
new-playthrough: New playthrough
export: Export
import: Import
looks: Text
smaller: Smaller
larger: Larger
theme: Theme
theme-auto: Automatic
theme-light: Light
theme-dark: Dark

playtest-comment: "Comment on this section"
playtest-text: "Your comment"
playtest-keep: "Save comment"
playtest-how: "Your comments stay in this browser. When you have finished, export them and send the file to the author. It also shows the ways you went, and your wrong guesses."
playtest-name: "Your name (optional)"
playtest-export: "Export for the author"

proof: "Proof: not for readers"
proof-from: "Reached from {sections}."
proof-unreached: "Nothing leads here."
copy-note: "Please correct this text as you would any other. Words that look like this line are made from the book’s links and rules: if they need changing, add a comment."

victory: "You have won"
death: "Your adventure ends here"
turn-to-number: "Turn to a number"
turn: "Turn"
number-wrong: "{answer} leads nowhere from here."

rule-gain: "gain {amount} {name}"
rule-lose: "lose {amount} {name}"
rule-pay: "pay {amount} {name}"
rule-lose-all: "lose all your {score}"
rule-lose-items: "cross all items off your sheet"
rule-set: "set your {score} to {amount}"
rule-restore: "restore your {score} to the starting value"
rule-take: "add {name} to your sheet"
rule-drop: "cross {name} off your sheet"
rule-give: "give up {name}"
rule-note: "note the codeword {name}"
rule-forget: "cross out the codeword {name}"
rule-roll: "roll {amount}"
rule-go: "turn to {number}"
rule-go-now: "turn at once to {number}"
rule-may: "you may {steps}"
rule-may-often: "as often as you wish, you may {steps}"
rule-if: "if {condition}, {steps}"
rule-else: "otherwise, {steps}"
rule-only-if: "if {condition}"
rule-only-else: "otherwise"
rule-did: "you did so"
rule-following: "do the following: {steps}"
rule-lead: "{condition}:"
rule-link: "{label} ({terms})"
rule-and: "{first} and {second}"
rule-or: "{first} or {second}"
rule-has: "you have {name}"
rule-lacks: "you do not have {name}"
rule-has-word: "you have the codeword {name}"
rule-lacks-word: "you do not have the codeword {name}"
rule-has-none: "you have no {score}"
rule-score-is: "you have {amount} {name}"
rule-roll-is: "you rolled {amount}"
rule-round-is: "the round is {amount}"
rule-first: "this is your first visit here"
rule-not-first: "you have been here before"
rule-exactly: "exactly {amount}"
rule-other: "anything but {amount}"
rule-less: "less than {amount}"
rule-at-most: "at most {amount}"
rule-more: "more than {amount}"
rule-at-least: "at least {amount}"
rule-your: "your {score}"
rule-start: "starting {score}"
rule-dice: "{count}d{sides}"
rule-alike-again: "{dice} (roll again and add whenever the dice are alike)"
rule-highest-again: "{dice} (roll again and add whenever it shows its highest face)"

sheet-start: "Start"
sheet-now: "Now"
sheet-foe: "Foe"
sheet-min: "Never below {amount}."
sheet-max: "Never above {amount}."
sheet-capped: "Never above the start."
sheet-zero: "At 0, turn at once to {number}."
sheet-use: "To use, at any choice outside a fight: {steps}"
sheet-dice: "2d6 means: roll two six-sided dice and add them up."
sheet-die: "{dice} means: roll one die with {sides} sides."
sheet-other-dice: "{dice} means: roll {count} dice with {sides} sides and add them up."
sheet-box: "Where a section has a box, tick it as you leave, to know that you have been there."
game-sheet: "Adventure sheet"
game-items: "Items"
game-codewords: "Codewords"
game-talents: "Talents"
game-notes: "Notes"
game-choose: "Talents (choose {count}):"
game-hero: "Your hero"
game-set-out: "Set out"
game-roll: "Roll"
game-die: "rolled {face}"
game-against: "against"
game-read-on: "Read on"
game-go-on: "Go on"
game-accept: "Do so"
game-yes: "Yes"
game-no: "No"
game-fight: "Fight a round"
game-fight-out: "To the end"
game-round: "Round {number}"
game-closed: "closed"
game-lacking: "not on your sheet"
game-rolled: "you rolled {amount}"
game-use: "Use"
game-correct: "Correct by hand"
game-add: "Add"
game-add-what: "An item or a codeword"
game-unknown: "The book has nothing of that name. Type its whole name."
game-you: "You"
game-unfought: "No blow has been struck yet."
game-hit: "You hit."
game-hurt: "You are hit."
game-unhurt: "No one is hurt."
game-beaten: "You have beaten {foe}."
game-next-foe: "Next: {foe}."
game-won: "You win the fight."
game-lost: "You lose the fight."
game-broken-off: "The fight is broken off."
game-run-out: "You have no {score} left."
game-in-all: "In all:"
game-earlier: "Earlier rounds"
game-success: "You succeed."
game-failure: "You fail."
game-succeeded: "you succeeded"
game-failed: "you failed"
game-most: "{amount} is the most you can have"
game-least: "{amount} is the least you can have"
game-needs: "{held}, but you need {amount}"
game-held: "you already have {name}"
game-done: "already done"
game-too-late: "too late now"
game-first: "this is your first visit here"
game-not-first: "you have been here before"
game-after-round: "not until after round {number}"
game-not-in-fight: "not during a fight"
game-not-now: "only when you choose where to go"
game-too-few: "Choose {count} more."
game-too-many: "That is {count} too many."
game-not-whole: "Type a whole number."
game-not-zero: "A correction cannot bring {score} to 0."

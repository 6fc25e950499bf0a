# English. {name} stands for what tabook fills in.
quotes: "“ ” ‘ ’"
alphabet: abcdefghijklmnopqrstuvwxyz
link: "{label} (turn to {number})"
start-at: "The story begins at {number}."
page-number: "page {number}"
cover: Cover
title-page: Title page
contents: Contents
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

proof: "Proof: not for readers"
proof-from: "Reached from {sections}."
proof-unreached: "Nothing leads here."

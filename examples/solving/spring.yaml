# One issue of a solving competition. Test it with: chesspost solving create spring.yaml --dry-run
id: spring
name: Spring problems
closes: 2099-03-31
notes: The ladder's leader at the end of the year wins a book.
problems:
  - fen: kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
    stipulation: '#2'            # the quotes are needed, as # begins a comment
    points: 2
    author: Paul Morphy
  - fen: k7/8/K7/8/8/8/7P/8 w - - 0 1
    stipulation: ser-#5
    points: 3
  - fen: 7K/8/k1P5/7p/8/8/8/8 w - - 0 1
    stipulation: Draw            # the referee cannot judge a study, so its answers come to you
    points: 5
    author: Richard Réti, 1921
    solution: 1. Kg7 h4 2. Kf6 Kb6 3. Ke5 h3 4. Kd6 h2 5. c7

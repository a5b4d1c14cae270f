"""What a learner who follows each lesson's instructions presses, screen by screen.

`read` is a screen with no task, and `=` begins a typed answer.
"""

WALKS = {
    "trees": "read | read | =4 | =e | =8 | m G | read | =-3 | read",
    "minimax": "read | read | read | read | l l l l l l l | =6 | =4 | o | =b | G",
    "promise": "G | =3 | =5 | read | e l l 7 e | =5",
    "cost": "G | =8 | l l l | =4 | G",
    "cut": "read | l o l l l l | =2 | =n | read | l | c | l | e l l l 9 9 9 e | e l l 5 e | c | o"
    " | read",
    "window": "read | =5 | l l l l | c | l | =5 | l l l l l l l l l | =5 | c | read | e - 9 e | =n"
    " | =y | c",
    "ties": "read | read | c | =2 | s c enter | s f enter | =y",
    "ordering": "G | s l enter | =5 | e 0 e",
    "horizon": "read | G | =3 | d 3 enter | =-7 | G | s l enter",
    "chance": "read | =3.5 | o | e l l l l 9 9 enter 9 9 e | =-1 | =no",
    "tables": "read | read | =5 | l | =n | G | read",
    "unknown": "read | read | . . . | > | =c | =6 | read",
    "aspiration": "read | c | =4 | =n | =y | =4",
    "players": "read | =1,2,6 | =(1,2,6) | G | =n | e l l l l 1 5 , 7 enter e",
    "bounds": "read | =0 | l o l l l | =1 | c | =3",
    "negamax": "read | =1 | =-4 | =-4 | c | =G,K",
    "mcts": "read | read | l l l | l | . | =4 | =0.4 | =c | . . G",
    "backup": "read | read | l l l l | =16/54 | l | =17/54 | =60.5/80",
    "selection": "read | =20 | read | =1.71 | =c | =0.7 | l l l | l l l | =d | =b",
    "letters": "read | =min(9,b) | read | =B<=5&&B<=A | =min(B,9)>min(5,A) | . . . | read",
    "prunable": "read | =n | =n | =R<=P,Q | =y | read",
    "opponents": "read | =5 | =d | =4 | read | =8",
    "transform": "read | read | =b | =c | read | =40.5 | read",
    "probability": "read | =4 | =p>3/8 | > | read",
}

# Takes a game, the player and the bound.
exec "$GAMECERT" solve "$1" --player "$2" --within $(($3 + 1)) --exit-code

// The games that every bundle can draw.
import { addGame } from "./game";
import { jumble } from "./jumble";
import { moonbeans } from "./moonbeans";

addGame("jumble", jumble);
addGame("moonbeans", moonbeans);

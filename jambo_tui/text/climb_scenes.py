"""The story of the climb: from the sunny end of the market to the shade of the mango tree."""

from typing import NamedTuple

from jambo_tui.text.reactions import Mood

TREE = "the mango tree"


class StoryScene(NamedTuple):
    title: str
    picture: str  # a rival's name, or `TREE`
    paragraphs: tuple[str, ...]
    mood: Mood = Mood.CALM


def _by_rival(*scenes: StoryScene) -> dict[str, StoryScene]:
    return {scene.picture: scene for scene in scenes}


MEETINGS = _by_rival(
    StoryScene(
        "The sunny end",
        "Pili",
        (
            "The best stand in the market is under the mango tree. Yours is as far from it as a "
            "stand can be, in full sun, and it leans.",
            '"You are new!" says your neighbour, delighted. "I was new until just now. I am Pili. '
            'Outsell someone here, and you move up a place. That is the custom."',
            'She has a heap of cards under a stone. "People, animals, drums. I am saving those '
            'for when I know what they do."',
        ),
    ),
    StoryScene(
        "Room for one more shelf",
        "Hamisi",
        (
            "The next stand has three storeys and a ladder. A voice comes from behind the salt.",
            '"Hamisi. Twenty years a carpenter. I built a shelf, and it looked bare, so I bought '
            'some tea. Then the tea needed a shelf."',
            "A customer asks for the silk at the top. He looks up at it for a long time. "
            '"It does go well there," he says, and she leaves without it.',
        ),
    ),
    StoryScene(
        "Going once",
        "Zawadi",
        (
            "You have been hearing Zawadi since the day you came. She called the prices here for "
            "ten years, and has never found a reason to speak more softly.",
            "You raise a hand to greet her.",
            '"One, from the newcomer! Two, from me! Do I hear three? Three, from me!" She pays, '
            "glowing, and looks to see what she has bought. It is her own lunch.",
        ),
    ),
    StoryScene(
        "The gate",
        "Baraka",
        (
            '"Stand quite still," says a gentle voice. "She is only curious."',
            "A parrot walks down your arm, chooses your best trinket, and leaves. Baraka found "
            "her with a broken wing. He found the hyena with a thorn, and the crocodile with "
            "nothing wrong at all, but it looked lonely.",
            '"They stay behind the gate, mostly. You might hire a Guard. I can recommend six."',
        ),
    ),
    StoryScene(
        "Everybody's cousin",
        "Neema",
        (
            '"Karibu! Sit, eat. How is your aunt? Is the knee better?" You have never seen Neema '
            "before. The knee is better.",
            "While you eat, a basket maker leaves her some fruit, a dancer takes away her hides, "
            "and a wise man stops to ask her advice.",
            '"I own no tools," she says. "Why dig a well, when a friend will bring water? Of '
            'course, one can only ask each friend once."',
        ),
    ),
    StoryScene(
        "A boat to catch",
        "Juma",
        (
            '"Juma. Salt? No? Too late, sold."',
            "His stand is an oar across two barrels, so that he can leave at any moment. He has "
            "been about to leave for eleven years. Each morning the boat is ready, and each "
            "morning there is time for just one more deal.",
            "He drops each card the moment he has used it. Somebody patient could do well just "
            "by picking them up.",
        ),
    ),
    StoryScene(
        "Mind the rope",
        "Faraji",
        (
            "You step on a rope. A bucket rises from a well, tips into a kettle and sets off a "
            "drum, and a cup slides to a stop in front of you. It is empty.",
            '"Nearly!" says Faraji, and makes a note. "By noon it will all be running, and then '
            'I am afraid you cannot win. It has no weak point."',
            'He lowers his voice. "You have not brought that crocodile, have you?"',
        ),
    ),
    StoryScene(
        "In the shade",
        "Imani",
        (
            "It is cool under the mango tree, and quiet. The stand is small. Two cups are "
            "already poured.",
            '"I taught Hamisi to count and Zawadi to breathe," says Imani. "They have all been to '
            'tell me about you. Juma even sat down."',
            'You look for her weakness, and she politely waits until you have finished. "Five '
            'actions, the same as yours. I only choose the last one first. Shall we?"',
        ),
    ),
)

PARTINGS = _by_rival(
    StoryScene(
        "A sign",
        "Pili",
        (
            'Pili counts your gold twice, for the practice. "So that is what losing to a '
            'professional is like," she says happily.',
            "Next morning your stand is one place nearer the tree, and it has a sign. The paint "
            "is still wet. You tell her that it is a very fine fish.",
            '"It is a mango," says Pili. "For where you are going."',
        ),
        Mood.PLEASED,
    ),
    StoryScene(
        "Level",
        "Hamisi",
        (
            'Hamisi looks at your gold, and then at all his lovely stock. "So you let the '
            'customers take it away," he says slowly. "And you do not miss it?"',
            "That evening you hear sawing. By dawn your stand no longer leans, and you can put "
            "down an orange and find it in the same place later.",
            "He has also added a shelf. He could not help it.",
        ),
    ),
    StoryScene(
        "Gone",
        "Zawadi",
        (
            '"Beaten!" cries Zawadi, so that the fishermen on the lake look up. "By someone who '
            'knows when to stop! What does that feel like?"',
            "She unhooks the small brass bell with which she opened her first auction, and puts "
            'it in your hand. "A gift. No, do not offer me anything."',
            '"Please. If you say a number, I shall have to beat it."',
        ),
        Mood.PLEASED,
    ),
    StoryScene(
        "Chosen",
        "Baraka",
        (
            "Baraka shakes your hand, and gives back four trinkets, a spoon and a sandal that "
            "you had not yet missed.",
            '"You never once shouted at them," he says. "They notice that."',
            "When you carry your stand up the row, the parrot is riding on the sign. You try to "
            'return her. "Oh, it is not up to me," says Baraka. "She likes a bit of mango at '
            'noon."',
        ),
        Mood.PLEASED,
    ),
    StoryScene(
        "Word gets round",
        "Neema",
        (
            '"Wonderful!" says Neema. "I shall tell nobody." She tells one person.',
            "By noon, strangers greet you by name. By evening you are invited to two weddings, "
            "and a man has walked in from the hills to see the famous sign with the fish.",
            'She sends you on with a covered dish. "Bring it back whenever you like. That is how '
            'I make sure of seeing people again."',
        ),
        Mood.PLEASED,
    ),
    StoryScene(
        "The tide can wait",
        "Juma",
        (
            "For the first time that anyone can remember, Juma is standing still. Behind him, "
            "the boat leaves.",
            '"Has that tree always been there?" he asks.',
            "He fetches his spare sail and rigs it over your stand, with knots too quick to "
            'follow. "Until you get the real shade. No, keep it. Between ourselves, I am sick '
            'on boats."',
        ),
        Mood.STARTLED,
    ),
    StoryScene(
        "The missing part",
        "Faraji",
        (
            "Faraji goes through the whole game again with pebbles. Near midnight he finds the "
            'fault. "It was you," he says, with deep respect. "I had not allowed for you."',
            "He gives you a scale of his own making, so fine that it dips when the parrot looks "
            "at it.",
            '"There is only Imani now. I once built a machine to predict her. She sold it to me."',
        ),
    ),
    StoryScene(
        "Forty seasons",
        "Imani",
        (
            "Imani looks over the last turn for a long while. Then she laughs, so suddenly that "
            "the weaver birds leave the tree.",
            '"I did not see it. Forty seasons, and I did not see it! Do you know how long I have '
            'waited to be surprised?"',
            'She folds her cloth and picks up the teapot. "The shade is yours. Do not sit just '
            'there. That is where the mangoes land."',
        ),
        Mood.PLEASED,
    ),
)

ENDING = (
    StoryScene(
        "Moving day",
        "Neema",
        (
            "Neema has told nobody, so the whole town is there. Hamisi carries your stand, and "
            "will not put it down until he has levelled the ground. Zawadi announces each step.",
            "Faraji's machine pours forty cups of tea, thirty-one of them into cups. Juma stays "
            "for a second one. Baraka has shut the gate, and all the animals have come to tell "
            "him so.",
            "Pili hangs up the sign. Under the tree, anyone can see that it is a mango.",
        ),
        Mood.PLEASED,
    ),
    StoryScene(
        "The other end",
        "Imani",
        (
            "Next morning you find Imani at the far end of the market, in full sun, setting up a "
            "stand that leans. She looks ten years younger.",
            '"I began on this spot," she says. "The tree is pleasant, but everyone who reaches it '
            'has already learned everything. The good part is down here."',
            'Beside her, Pili lifts the stone off her heap of cards. "Now," says Imani. "This one '
            'is a Well."',
        ),
    ),
    StoryScene(
        "The shady stand",
        TREE,
        (
            "The rains come and go. One hot morning you notice somebody new, a long way down the "
            "row, with twenty gold and five cards, looking at your tree.",
            "It will take them a season, perhaps two. There is a carpenter in the way, and a "
            "crocodile.",
            'You put the kettle on, and set out a second cup. "Jambo," says the parrot, for '
            "practice.",
        ),
    ),
)

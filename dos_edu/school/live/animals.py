"""The pictures by which a child who cannot read finds their name."""

from dos_edu.art.markup import Html, tag
from dos_edu.i18n import N_

# The database holds a position in here, so add at the end.
ANIMALS = (
    ("🦊", N_("Fox")),
    ("🦉", N_("Owl")),
    ("🐼", N_("Panda")),
    ("🐸", N_("Frog")),
    ("🦁", N_("Lion")),
    ("🐧", N_("Penguin")),
    ("🐰", N_("Rabbit")),
    ("🐢", N_("Turtle")),
    ("🐘", N_("Elephant")),
    ("🐝", N_("Bee")),
    ("🐳", N_("Whale")),
    ("🐱", N_("Cat")),
    ("🐶", N_("Dog")),
    ("🦒", N_("Giraffe")),
    ("🐙", N_("Octopus")),
    ("🐯", N_("Tiger")),
    ("🐨", N_("Koala")),
    ("🦋", N_("Butterfly")),
    ("🐴", N_("Horse")),
    ("🐬", N_("Dolphin")),
    ("🦔", N_("Hedgehog")),
    ("🐻", N_("Bear")),
    ("🦀", N_("Crab")),
    ("🦓", N_("Zebra")),
    ("🐞", N_("Ladybug")),
    ("🐭", N_("Mouse")),
    ("🦈", N_("Shark")),
    ("🦜", N_("Parrot")),
    ("🐺", N_("Wolf")),
    ("🐊", N_("Crocodile")),
    ("🦆", N_("Duck")),
    ("🦄", N_("Unicorn")),
    ("🐑", N_("Sheep")),
    ("🦕", N_("Dinosaur")),
    ("🐠", N_("Fish")),
    ("🦌", N_("Deer")),
    ("🦘", N_("Kangaroo")),
    ("🐥", N_("Chick")),
    ("🐫", N_("Camel")),
    ("🦢", N_("Swan")),
)
_RINGS = 5  # Past the last animal they come again, on another color.


def portrait(picture: int) -> Html:
    ring, animal = divmod(picture, len(ANIMALS))
    return tag(f"span.portrait.ring-{ring % _RINGS}", ANIMALS[animal][0], aria_hidden=True)

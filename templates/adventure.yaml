# Your adventure. Write over everything here; only names are required.
# Put quotes around any text that has a colon or a # in it, or start it with `|` as below.
gmkit: 1
title: My adventure   # Choose it before you play. To rename anything later, add `was: Old name`.
text: What the players are told at the start.
notes: |
  What really happened, for your eyes only.

party:
  # Abilities that you leave out are 0: accuracy, communication, constitution, dexterity,
  # fighting, intelligence, perception, strength, willpower.
  - name: Ada
    level: 1
    communication: 1
    perception: 2
    focuses: [Searching, Persuasion]
    fortune: 15
    favored: Reading
  - name: Bo
    level: 1
    constitution: 1
    intelligence: 2
    focuses: [Security, Technology]
    fortune: 15

trails:
  - name: Who did it?
    steps:
      # A lead is somewhere or someone to look into. With nothing before it, it is a start.
      - lead: The scene
        text: What you read aloud once they find it.
        notes: What players never see.

      # A clue is a fact. It opens `after` another step, and is then found by a test...
      - clue: Something dropped
        after: The scene
        to: The hideout
        test: Perception (Searching) TN 13

      # ...or by having a focus, with no roll...
      - clue: A wiped camera
        after: The scene
        to: The hideout
        focus: Security

      # ...or, with neither, by turning up.
      - lead: The hideout
        hazard: Tripwire

      - clue: The ledger
        after: The hideout
        test: Intelligence (Technology) TN 15
        tries: 2

      - clue: What the witness saw
        after: The scene
        npc: The witness
        attitude: friendly

      # A reveal is the truth. It needs `all` of the steps before it, `any`, or a number.
      - reveal: The partner did it
        after: [Something dropped, A wiped camera, The ledger, What the witness saw]
        needs: 3

      # More keys for any step: threshold, same_as, reserve, red_herring, image.

npcs:
  - name: The witness
    text: What the players see.
    wants: To be left out of it
    willpower: 1
    attitude: neutral   # Leave this out to roll a first impression.

hazards:
  - name: Tripwire
    category: moderate   # minor, moderate, major, arduous, harrowing or murderous
    spot: Perception (Seeing) TN 11
    resist: Dexterity (Acrobatics) TN 11

assets:
  - name: Our ship

# Every key of format 1. This file never changes.
gmkit: 1
title: Everything
was: Nearly everything
text: A hauler has been gutted.
notes: The owner did it.
house_rules:
  penetrating_skips_toughness: true
  attitude_affects_shifts: false
  setback_margin: 5
  social_tries: 4
  interludes_refill_fortune: true
  neglect_after: 1
  churn: true
party:
  - name: Ada
    was: Adaline
    text: The captain.
    notes: Owes money.
    level: 2
    accuracy: 1
    communication: 2
    constitution: 1
    dexterity: 1
    fighting: -1
    intelligence: 1
    perception: 2
    strength: 1
    willpower: 1
    focuses: [Searching]
    improved: [Persuasion]
    fortune: 20
    toughness: 2
    armor: 1
    income: 3
    favored: Reading
  - {name: Bo, intelligence: 3, focuses: Security, favoured: Training, armour: 2}
npcs:
  - name: Clerk
    was: Dock clerk
    text: Tired.
    notes: Bribed.
    level: 2
    accuracy: 1
    communication: 1
    constitution: 1
    dexterity: 1
    fighting: 1
    intelligence: 1
    perception: 1
    strength: 1
    willpower: 1
    focuses: [Deception]
    improved: [Gambling]
    attitude: standoffish
    complies_at: open
    wants: A transfer
    image: dot.svg
  - {name: Owner}
hazards:
  - name: Breach
    was: Leak
    category: [minor, moderate]
    penetrating: true
    conditions: [deafened]
    rounds: ongoing
    spot: Perception (Hearing) TN 13
    resist: Constitution (Stamina) TN 11
    effect: Loose gear is lost.
    text: The air leaves.
    notes: A patch ends it.
assets:
  - {name: Tern, was: Gull, flaws: [Leaky seals], text: A hauler., notes: Stolen.}
  - {name: Crowbar, needs_maintenance: false}
stunts:
  - {name: Lucky Find, was: Windfall, cost: 1-3, scene: investigation, text: Something extra.}
creatures:
  - name: Ash
    was: Cinder
    text: A ranger.
    notes: Cursed.
    vitality: 3
    resolve: 2
    agility: 3
    prowess: 2
    physique: 2
    insight: 2
    passion: 3
    genius: 4
    memories:
      - name: Lunge
        was: Thrust
        slow: true
        speed: 2
        range: 1
        cost: 1
        attribute: Agility
        attack: true
        text: A long step.
        in_rest: A drill.
      - {name: Flinch, instinct: true, trigger: Something moves.}
      - {name: Dream, active: false, rest_only: true}
  - {name: Birch}
  - {name: Wolf, side: foe, memories: [{name: Bite, speed: 1, range: area}]}
trails:
  - name: Who gutted the hauler?
    was: The hauler
    steps:
      - {lead: Dock, was: Pier, text: Cold., notes: Watched., image: dot.svg, hazard: Breach}
      - {clue: Manifest, after: Dock, to: Warehouse, test: Perception (Searching) TN 13, tries: 2}
      - {clue: Camera, after: Dock, to: Warehouse, focus: Security}
      - {clue: Copy, after: Dock, same_as: Manifest, test: Intelligence TN 15}
      - {clue: Gossip, after: Dock, npc: Clerk, attitude: friendly}
      - {lead: Alley, needs: 0, red_herring: true}
      - {lead: Thugs, reserve: true, to: Warehouse}
      - {lead: Warehouse, needs: any}
      - {clue: Ledger, after: Warehouse, test: Intelligence (Business) TN 11, threshold: 8}
      - {reveal: The owner did it, after: [Manifest, Gossip, Ledger], needs: 2}
      - {reveal: It was for the insurance, after: [Ledger, Gossip], needs: all}

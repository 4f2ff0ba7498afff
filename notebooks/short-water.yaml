# Short Water: a mystery for four characters and one evening. Players, stop reading.
gmkit: 1
title: Short Water
text: |
  You spent eleven weeks hauling nine hundred tons of ice to Corrigan's Well, a spun-up rock
  where six thousand people drink what ships like yours bring in. You were to be paid this
  morning. This morning there is a clamp on your ship.
notes: |
  **The truth.** For two years Harbormaster Osric Dray has sold the station's emergency reserve,
  Tank Four, to a passing tanker, while its gauge showed full. With an audit due, he has begun
  skimming deliveries and blaming the haulers. The assayer, Ilse Marrow, worked it out. Two nights
  ago she climbed into the tank for proof, and Dray bolted the hatch behind her. She is alive in a
  divers' refuge inside it. He believes she is dead.

  **The clock.** At 20:00 Dray floods Tank Four with raw brine to fool the auditor, which will
  drown the refuge. At 21:00 his shuttle leaves. There is not time to go everywhere first.

  **The ending.** The crew can free Ilse, stop the flood in the valve room, and take their case to
  the station council or the shuttle gate. If they prove it, the clamp comes off and they are paid
  double. If they only save Ilse, Dray gets away and they have an enemy with money.

  **Afterward.** Run the three-day burn to their next ice claim as an interlude.
starts: "08:00"
lead_takes: 1h

party:
  - name: Noor
    text: The captain. She owns a third of the ship and owes the other two.
    level: 2
    communication: 3
    intelligence: 1
    perception: 1
    willpower: 2
    accuracy: 1
    constitution: 1
    focuses: [Persuasion, Bargaining, Business]
    fortune: 20
    income: 3
    favored: Relating
  - name: Tavi
    text: The engineer. He talks to pumps, and claims they started it.
    level: 2
    intelligence: 3
    constitution: 2
    dexterity: 1
    strength: 1
    perception: 1
    focuses: [Engineering, Technology, Crafting]
    fortune: 18
    armor: 1
    income: 2
    favored: Making or Fixing
    attacks: [Pry bar Fighting (Light Weapons) 1d6+1]
  - name: Jun
    text: The pilot. They left a navy in a hurry, and kept the passwords.
    level: 2
    dexterity: 3
    intelligence: 2
    accuracy: 2
    perception: 1
    communication: 1
    focuses: [Piloting, Navigation, Security]
    fortune: 20
    income: 2
    favored: Reading
    attacks: [Pistol Accuracy (Pistols) 2d6+1]
  - name: Bex
    text: The deckhand, nine years a station cop. She still counts the exits.
    level: 2
    perception: 2
    strength: 2
    fighting: 2
    constitution: 2
    willpower: 1
    focuses: [Searching, Intimidation, Free-fall]
    fortune: 22
    armor: 2
    income: 1
    favored: Training
    attacks: [Baton Fighting (Light Weapons) 1d6+2]

npcs:
  - name: Osric Dray
    text: The harbormaster. Silver-haired and unhurried, he remembers your ship's birthday.
    notes: |
      Agrees with everything and signs nothing. Cornered, he offers to lift the clamp if they
      leave within the hour. He never fights, and he truly thinks the reserve will never be needed.
    wants: To be on the 21:00 shuttle before anyone opens Tank Four
    communication: 3
    willpower: 2
    focuses: [Deception, Self-Discipline]
    attitude: open
  - name: Mother Quill
    text: She keeps the Dry Cup, and a slate of what everyone on the station owes her.
    notes: |
      Ilse's oldest friend. Roll her first impression. A crew that calls Ilse a thief offends her,
      and one that asks whether Ilse is safe gets +2.
    wants: Ilse back on her stool
    communication: 2
    perception: 2
    willpower: 1
    focuses: [Bargaining, Empathy]
  - name: Wick
    text: An apprentice pump tender, seventeen, in a coverall made for someone larger.
    notes: |
      Dray holds the indenture of Wick's whole family. Wick has not slept for two nights, and
      answers questions while looking at the door. An offer of a berth wins a shift with no roll.
    wants: A way off the station, and to be told it was not their fault
    dexterity: 2
    intelligence: 1
    focuses: [Engineering]
    attitude: standoffish
    complies_at: friendly
  - name: Hired hand
    notes: There are two of them. Both give up as soon as one is hurt.
    wants: To be paid, and to go home in one piece
    fighting: 1
    strength: 2
    constitution: 1
    focuses: [Intimidation]
    attitude: hostile
    fortune: 8
    takes_wounds: true
    attacks: [Wrench +3 1d6+2, Fists +1 1d3+2]

events:
  - name: The brine flush
    at: "20:00"
    closes: Down into Tank Four
    text: Every pipe on the station shudders, and far below you something begins to roar.
    notes: Avert it if they shut the flush off in the valve room.
  - name: The shuttle leaves
    at: "21:00"
    retires: Osric Dray
    text: The departures board turns over. The evening shuttle has left on time.
    notes: Avert it if they have taken their case to the council or the gate.
  - name: The alarm
    notes: A lamp lights on Dray's desk. The crew hears nothing.
  - name: Dray sends men
    after: [The alarm, The night orders]
    delay: 1h
    springs: Two hired hands

hazards:
  - name: Scalding line
    text: A patch on the sterilizer line lets go, and the room turns white.
    category: moderate
    spot: Perception (Hearing) TN 11
    resist: Dexterity (Acrobatics) TN 11
  - name: Rotten lock seal
    text: The old seal peels back like a lip, and the air starts leaving.
    category: [minor, moderate, major]
    rounds: 3
    penetrating: true
    conditions: [deafened]
    spot: Perception (Seeing) TN 13
    resist: Constitution (Stamina) TN 11
  - name: Iced ladder
    text: The rung under your boot is only ice in the shape of a rung.
    category: major
    conditions: [prone]
    spot: Perception (Touching) TN 11
    resist: Strength (Climbing) TN 13

assets:
  - name: Patient Margin
    text: An ice hauler, older than any of her crew, and shaped like a wrench holding a snowball.
    notes: Her own mass log shows 900 tons. Dray says that a ship's log says what its captain likes.
    flaws: [Sticky cargo winch]

trails:
  - name: Where did the water go?
    goal: Down into Tank Four
    steps:
      # The morning: three doors, all of them open.
      - lead: The clamp on Berth 12
        takes: 30m
        text: |
          The clamp is yellow and the size of a bunk. The notice taped to it says that you
          delivered 780 tons and billed for 900, and that your ship is forfeit at midnight. It is
          signed *I. Marrow, Assayer*. Two days ago Ilse Marrow checked your load, called it the
          first honest one this month, and asked you to meet her at the Dry Cup. She never came.
        notes: |
          Ask each player what they had planned to do with the pay. Then name the three places to
          start: the harbor office, Ilse's cabin and the Dry Cup.
      - lead: The harbor office
        people: Osric Dray
        after: The clamp on Berth 12
        text: |
          Harbormaster Dray pours you each a full glass of water, which here is like lighting a
          cigar with money. He is so sorry. Marrow filed her report and then, it seems, skipped
          the station. Between yourselves, he would ask the water runners on Ring C.
        notes: He is called away for five minutes, and leaves them with the file and his desk.
      - clue: A signature used twice
        after: The harbor office
        test: [Intelligence (Business) TN 11, Perception (Seeing) TN 13]
        text: |
          Marrow's signature on your report matches the one on a permit from last spring, down to
          a skip of the stylus. It was pasted in at this office, six hours after anyone last saw her.
        notes: Only Dray has a login here. He will blame a clerk who left a year ago.
      - clue: A one-way ticket
        after: The harbor office
        test: Intelligence (Security) TN 15
        text: |
          His desk terminal holds a berth on tonight's 21:00 shuttle and a deed to a house on Luna.
          They cost thirty years of a harbormaster's pay. The picture hooks on the wall are empty.
        notes: If asked, he says his sister is ill. He has no sister, as Quill can tell them.
      - lead: The runners of Ring C
        takes: 2h
        after: The harbor office
        red_herring: true
        text: |
          Ring C smells of wet socks and solder. A lookout of about nine sees you coming, and
          all down the corridor you hear doors being locked.
        notes: Dray's false trail. It costs two hours, so play it fast and fondly.
      - clue: Forty liters a week
        after: The runners of Ring C
        text: |
          The great water ring is three grandmothers who wipe condensation off the air ducts.
          Told that they stole 120 tons, they ask where you think they put it.
        notes: Treated kindly, they will pack the council gallery for the crew tonight.

      - lead: Ilse's cabin
        after: The clamp on Berth 12
        text: |
          The door is sealed with harbor tape, and someone has been through the drawers. They left
          her savings, her boots and a tomato plant on a drip timer. The timer was set for one night.
        notes: Nobody who meant to run would leave this. Let the players say so.
      - clue: An empty suit locker
        after: Ilse's cabin
        text: |
          Her vacuum suit is here. What is missing is the other one: the heated suit for tank
          inspections, with its lamp and both spare air bottles.
        notes: Any local knows that tank suits are drawn from, and returned to, the pump deck.
      - clue: Ilse's soundings
        takes: 30m
        after: Ilse's cabin
        test: Perception (Searching) TN 13
        tries: 2
        text: |
          It is a long strip of figures in Ilse's grease pencil: two years of water in, and water
          drunk. Eleven thousand tons are unaccounted for. She has circled the number, and beside
          it written *that is exactly one tank.*
        notes: |
          In the cabin, it is rolled up inside the tomato's stake. A second try takes half an hour,
          and a neighbor calls the harbor office.

      - lead: The Dry Cup
        people: Mother Quill
        takes: 90m
        after: The clamp on Berth 12
        text: |
          Nine stools, eight drinkers. Nobody takes the ninth. Mother Quill looks up from her slate
          and says, "You're the ones she was going to meet. So either you know where she is, or
          you're no use to me."
        notes: Have them meet Quill. She knows that Ilse had been haunting the pump deck.
      - clue: The envelope behind the bar
        after: The Dry Cup
        same_as: Ilse's soundings
        test: Communication (Persuasion) TN 15
        text: |
          Quill slides an envelope out from under the till. "She said to give it to someone honest.
          You'll have to do." Inside is a copy of something Ilse kept hidden at home.
        notes: Add Quill's attitude to the roll as a modifier.
      - clue: The drinks lean
        after: The Dry Cup
        test: [Intelligence (Science) TN 13, Dexterity (Piloting) TN 15]
        text: |
          Once in every turn of the station, each drink on the bar tilts and settles. The regulars
          have stopped noticing. The Well is spinning off balance, as if something very heavy were
          missing from the side where the reserve is kept.
        notes: It began two years ago and has grown worse. Officially it is a bad bearing.
      - clue: A ship with no name
        after: The Dry Cup
        to: Berth Zero
        test: Communication (Investigation) TN 13
        text: |
          A rigger, three drinks in, swears that a tanker ties up at Berth Zero on the first night
          of each month, lights off. It comes in nimble and leaves slow. He reported it to Dray
          himself, and was moved to days.
        notes: Berth Zero was condemned ten years ago. Buying a round gives +1.

      # The afternoon: the waterworks.
      - lead: The pump deck
        people: Wick
        takes: 90m
        after: [An empty suit locker, The Dry Cup]
        text: |
          Four tank heads stand in a row, each as tall as a chapel. Three of them sweat and hum.
          An apprentice with a mop sees you, and starts mopping toward the exit.
        notes: |
          The apprentice is Wick. A work order on the wall reads *Tank Four, brine flush, 20:00*.
          Make sure that they see it. The valve room is behind a locked door at the far end.
      - clue: The gauge that never moves
        after: The pump deck
        focus: Engineering
        test: Perception (Seeing) TN 13
        image: short-water-gauges.svg
        text: |
          The week's chart shows three tanks rising and falling as the station wakes and sleeps.
          Tank Four draws a perfect line. Even a sealed tank swells and shrinks with the heat.
          Behind the panel, its sensor lead goes to a battery and a resistor.
        notes: The chart is in the handout, for anyone who wants to see the flat line.
      - clue: Knocking in the pipes
        after: The pump deck
        test: Perception (Hearing) TN 11
        text: |
          Under the noise of the pumps there is a tick in the drain line of Tank Four. Three quick,
          three slow, three quick. It stops for about as long as a tired arm needs, and starts again.
        notes: If they knock back, there is a silence, and then a frantic clatter.
      - clue: What Wick saw
        after: The pump deck
        to: The valve room
        npc: Wick
        attitude: friendly
        text: |
          "She went in to look, and I held the hatch. Then Mr. Dray came and said he'd hold it, and
          I should go to supper. When I got back it was bolted. He said she'd gone home." Wick
          puts a key on the deck. "I only heard the knocking yesterday. I didn't know who to tell."
        notes: The key opens the valve room. Wick will testify only if promised a way out.

      # A loop: the valve room and Berth Zero each lead to the other.
      - lead: A locked door
        takes: 15m
        on_miss: The alarm
        after: The pump deck
        to: The valve room
        test: [Intelligence (Security) TN 13, Strength (Might) TN 15]
        text: |
          Everything on this deck is forty years old except this lock. It gives way at last with a
          small, expensive click.
        notes: A failure sets off an alarm in the harbor office. The hired hands come soon after.
      - lead: The valve room
        hazard: Scalding line
        text: |
          Wheels and pipes crowd a space like the inside of a clock. All of it is furred with lime
          but for one wheel, polished by use, and one terminal that is still warm.
        notes: The brine flush can be stopped from here, by anyone who thinks of it.
      - clue: The night orders
        takes: 15m
        after: The valve room
        to: Berth Zero
        test: Intelligence (Technology) TN 13
        threshold: 10
        tries: 4
        text: |
          The deleted log comes back a line at a time. Twenty-four orders, one a month, all at
          03:00: *Tank Four to Berth Zero*. Each one is signed with the harbormaster's key.
        notes: Each roll takes fifteen minutes. After the fourth, the terminal wipes itself.
      - clue: A heater drawing power
        after: The valve room
        focus: Technology
        test: Perception (Searching) TN 13
        text: |
          One breaker on the board is carrying a load that it should not: *Tank Four, divers'
          refuge*. The heater there came on two nights ago. It can only be switched on from inside.
        notes: The refuge has air for three days, and is not proof against brine.
      - lead: Berth Zero
        takes: 90m
        hazard: Rotten lock seal
        text: |
          The sign says CONDEMNED, but the hinges have been oiled. Beyond the lock, a hose as thick
          as your waist lies coiled under the stars, bearded with fresh frost.
        notes: Nobody is here. It is a good place for the hired hands to find them.
      - clue: Where the hose goes
        after: Berth Zero
        to: The valve room
        text: |
          The hose runs back through a crawlway to a hatch behind the valve room. Its coupling is
          stenciled *TANK 4*. The last load through it was mostly sludge from the tank's floor.
        notes: This is a way into the valve room that needs no key.
      - clue: The tanker's receipt
        after: Berth Zero
        test: Perception (Searching) TN 13
        text: |
          A delivery slip has frozen to the deck. *460 tons, last lot. Paid in full to O.D.
          A pleasure as always.*
        notes: The buyer is a refinery that knew what it was buying. There is your sequel.

      # If they stall, or make too much noise.
      - lead: Two hired hands
        people: Hired hand
        reserve: true
        text: |
          Two dockers are waiting around the next corner, one with a pipe wrench and one with a
          prepared speech. The speech is about how well other stations would suit you.
        notes: They were paid to frighten, and give up as soon as either one is hurt.
      - clue: Paid from the harbor fund
        after: Two hired hands
        to: Berth Zero
        text: |
          Their pay chit is drawn on the harbormaster's own account. "We mostly just work the hose
          at Berth Zero," says the one with the speech. "This was overtime."
        notes: They know nothing about Ilse, and are horrified to hear of her.

      # The evening: what it all means.
      - reveal: Tank Four is empty
        after: [Ilse's soundings, The drinks lean, The gauge that never moves, Where the hose goes]
        needs: 2
        text: |
          The reserve is gone: eleven thousand tons, everything that stands between six thousand
          people and one missed delivery. Your 120 tons went to paper over the hole.
        notes: Let a player say it first. If word gets out, there is a run on the taps by evening.
      - reveal: Ilse is alive in the tank
        after: [An empty suit locker, Knocking in the pipes, What Wick saw, A heater drawing power]
        needs: 2
        text: |
          She never left the station. She is thirty meters from the pump deck, in the dark, in a
          steel closet at the bottom of Tank Four. And at 20:00 they are going to fill it.
        notes: Tell them the time now.
      - lead: Down into Tank Four
        takes: 90m
        after: Ilse is alive in the tank
        hazard: Iced ladder
        text: |
          The last bolt drops, and your lamps fall into a space that could hold your ship. Far
          down, past a ladder glazed with ice, a small light blinks. When you get the refuge open,
          Ilse Marrow squints up at you. "Nine hundred tons," she croaks. "I checked it twice."
        notes: |
          The hatch has sixty bolts. If it is near 20:00, start the brine as they climb out. Ilse
          never saw who shut the hatch, so she clears the crew but cannot convict Dray.
      - reveal: Dray sold the reserve
        after:
          - A signature used twice
          - A one-way ticket
          - A ship with no name
          - What Wick saw
          - The night orders
          - The tanker's receipt
          - Paid from the harbor fund
        needs: 3
        text: |
          It was Dray. He sold the station's last water a month at a time, shut Ilse in with the
          proof, and picked you to take the blame because you had no friends here. His shuttle
          boards at 21:00.
        notes: |
          Three pieces of evidence convince the council. With fewer, the crew can still bluff him
          at the gate: an opposed test against his Willpower (Self-Discipline).

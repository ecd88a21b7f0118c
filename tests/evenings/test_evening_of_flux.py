def test_a_combat_with_chains(phone):
    assert "first minute" in phone.type("Ana", "/help")
    phone.type("GM", "/campaign bind name:Ashfall")
    for player, name in (("Ana", "Sable"), ("Bo", "Corin"), ("Bo", "Nyx")):
        stats = "Strength 9, Combat 17, Attack = Combat + Strength, Defense 12, CAS 3"
        assert "26 (tier 3)" in phone.type(player, f"/sheet create name:{name} system:flux stats:{stats}")
    phone.type("GM", "/sheet create name:Bandit system:flux stats:Attack 8, Defense 7 count:9")
    phone.type("GM", "/sheet create name:Wyrm system:flux stats:Attack 1,500, Defense 260 hidden:true")
    assert "Cleo" in phone.type("Ana", "/flux check", dice=(5, 4, 3))  # her first stays in play
    phone.type("Ana", "/sheet use character:Cleo")
    phone.type("GM", "/flux combat state:on")

    first = phone.type("Ana", "/flux contest power:Attack target:Matt", dice=(6, 5, 4, 3))
    assert "Success · net +2" in first
    assert "Action 1 of 2" in first
    assert "tier 1" not in phone.type("Ana", "/flux contest power:att target:Bandit 1", dice=(5, 3, 4))
    assert "CAS 2" in phone.type("Ana", "/flux contest power:att target:Bandit 2")
    sure = phone.type("Bo", "/flux contest power:Attack target:Bandit 2 character:Corin")
    assert all(words in sure for words in ("Success\n", "dice hidden"))
    botch = phone.type("Bo", "/flux contest power:Attack against:60 character:Corin", dice=(1, 2, 2, 4))
    assert "Botch" in botch
    assert "chain ends" in botch
    phone.type("GM", "/flux contest power:Attack target:Cleo character:Bandit 3", dice=(5, 5, 3))
    phone.type("GM", "/flux contest power:Attack target:Cleo character:Wyrm", dice=(5, 3, 4) * 3)
    assert "Wyrm" not in phone.everything("Ana")

    phone.type("Ana", "/flux effect effect:harmonized rounds:2")
    assert "Harmonized for 1 round" in phone.type("GM", "/turn next")
    blessed = phone.type("Ana", "/flux check dice:1 bonus:1 effects:Tempered", dice=(4, 6, 5, 4, 2))
    assert "Critical" in blessed
    assert "Cancelled: Tempered" in blessed
    assert "Wyrm appears" in phone.type("GM", "/sheet reveal character:Wyrm")
    phone.type("GM", "/flux ask power:Defense against:30 who:Cleo, Matt hidden:true")
    assert "1 of 2 rolled" in phone.tap("Ana", "Roll", dice=(5, 4, 3))
    assert "chance of success" in phone.type("Ana", "/flux odds power:Attack against:30")
    assert "need_cap" in phone.type("GM", "/campaign rules need_cap:true")
    phone.type("GM", "/flux combat state:off")
    assert "Bandit 9" in phone.type("Bo", "/sheet list")
    assert "expected" in phone.type("Bo", "/luck")
    assert "House rules here" in phone.type("Bo", "/help topic:flux")

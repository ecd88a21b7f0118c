def test_a_sacrifice_and_a_tag(phone):
    phone.type("GM", "/campaign bind name:Lantern Street")
    for name in ("Moth", "Ferris", "Una"):
        phone.type("GM", f"/sheet copy name:{name} character:Rook")
    phone.type("GM", "/sheet create name:Guard system:effort stats:Sword (Martial) 2d6 count:10")

    lock = phone.type("Ana", "/effort roll tn:6 ability:lock", dice=(4, 2, 1))
    assert "Sacrifice · 1 Effort" in lock
    assert "+ 2 Agility · Talent d10" in lock
    assert "to decide" in phone.tap("Bo", "Fail")
    assert "succeed at a cost" in phone.tap("Ana", "Succeed at a cost")
    assert "0 → 1" in phone.type("GM", "/effort tag count:1 character:Ivy")
    assert "Without the Supernal tag" in phone.type("Ana", "/effort odds tn:8 ability:Lockpicking")
    tagged = phone.type("Ana", "/effort roll tn:8 ability:Lockpicking note:the vault", dice=(17, 7, 6))
    assert "Triumph · 3 Effort" in tagged
    assert "Talent d20" in tagged

    assert "untrained" in phone.type("Bo", "/effort roll tn:4 ability:Climb")
    assert "Botch" in phone.type("Bo", "/effort roll tn:4 ability:Climb category:Skills", dice=(3, 2, 1))
    phone.type("Bo", "/sheet edit character:Rook")
    assert "2d7" in phone.submit("Sword (Martial) Master\nClimb (Skills) 2d7")
    phone.tap("Bo", "Edit again")
    assert "Climb" in phone.submit("talent Martial d12\nSword (Martial) Master\nClimb (Skills) 2d6")
    assert "Climb (Skills) 2d6" in phone.type("Bo", "/sheet show character:Rook")

    phone.type("GM", "/effort ask ability:Sword tn:6 category:Martial who:Ivy, Rook, Guard 1")
    assert "Success · 2 Effort" in phone.tap("Bo", "Roll", dice=(9, 12, 2))
    assert "3 of 3 rolled" in phone.tap("GM", "Roll for the rest", dice=(7, 1, 2, 2, 3, 4))
    assert "Total 11" in phone.type("Bo", "/roll dice:2d6+3 visibility:secret", dice=(5, 3))
    assert "Total 11" not in phone.everything("Ana")
    assert "Total 11" in phone.tap("Bo", "Reveal")
    assert "With a Supernal tag" in phone.type("Bo", "/effort odds tn:10 ability:Sword")
    assert "campaign.json" in phone.type("GM", "/campaign export")

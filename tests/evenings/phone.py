"""The demo in Chromium at a phone's width, worked with fingers only."""

import os
import re
from itertools import count
from pathlib import Path

WIDTH = 390
_MESSAGES = """() => Object.fromEntries([...document.querySelectorAll('.channel-message')]
    .map(message => [message.dataset.messageId, message.innerText]))"""
# Code blocks are left out: the simulator scrolls a long line of one, whatever the card does.
_WIDER_THAN_THE_SCREEN = """message => [message, ...message.querySelectorAll(':not(pre, pre *)')].some(part =>
    part.getBoundingClientRect().right > innerWidth + 1
    || (['auto', 'scroll'].includes(getComputedStyle(part).overflowX)
        && part.scrollWidth > part.clientWidth + 1))"""


class Phone:
    """Set THREEFOLD_SCREENSHOTS to a folder to keep a picture of every card."""

    def __init__(self, page, dice, name):
        self.page = page
        self._dice = dice
        self._name = name
        self._pictures = count(1)
        self._viewer = None
        self.taps = 0  # on buttons, boxes and options. A select takes one to open and one to pick
        self.letters = 0  # typed in forms
        self._settle()

    def type(self, person, line, *, dice=(), file=None):
        """Returns the text of every message that came or changed."""
        before = self._hand_to(person, dice)
        command, *pieces = re.split(r" ([a-z_]+):", line)
        self.page.fill("#channel-composer-input", command)
        self.page.locator(".command-entry").filter(has=self.page.get_by_text(command, exact=True)).click()
        for option in pieces[::2]:  # all first, since an autocomplete's answer closes the list of options
            if not self._field(option).count():
                self.page.dispatch_event(".command-ghost", "click")
                self.page.dispatch_event(f".command-suggestion[data-value={option}]", "click")
                self._field(option).press("Escape")
        for option, value in zip(pieces[::2], pieces[1::2], strict=True):
            self._fill(option, value)
        if file:
            self.page.set_input_files(".command-file-input", file)
        # Leaving the last field calls off its autocomplete, during which the page would ignore Send.
        self.page.dispatch_event(".command-chip", "click")
        self.page.press(".command-chip", "Escape")
        return self._after(self.page.locator("#send-message").click, before)

    def tap(self, person, label, *, dice=()):
        """The latest button with that label."""
        before = self._hand_to(person, dice)
        button = self.page.locator(".channel-message").get_by_role("button", name=label, exact=True).last
        self.taps += 1
        return self._after(button.click, before)

    def pick(self, person, select, option):
        """Two taps: on the latest select that shows `select`, and on the option that starts so."""
        before = self._hand_to(person, ())
        self.page.locator(".channel-message .select-trigger", has_text=select).last.click()
        item = self.page.locator(".is-open .select-option", has_text=option).first
        self._photograph(self.page)
        self.taps += 2
        return self._after(item.click, before)

    def pick_several(self, person, select, labels):
        """Leaves a select at just those options. One that takes several is opened, toggled and closed."""
        before = self._hand_to(person, ())
        self.page.locator(".channel-message .select-trigger", has_text=select).last.click()
        takes_several = self.page.locator(".is-open [aria-multiselectable=true]").count()
        items = self.page.locator(".is-open .select-option")
        self.taps += 2
        if not takes_several:
            [label] = labels
            return self._after(items.filter(has_text=label).first.click, before)
        for place, label in enumerate(items.all_inner_texts()):
            if (label.strip() in labels) != (items.nth(place).get_attribute("aria-selected") == "true"):
                items.nth(place).click()
                self.taps += 1
        self._photograph(self.page)
        return self._after(self.page.locator(".is-open .select-trigger").click, before)

    def options(self, person, select, *, only_chosen=False):
        """The labels in the latest select that shows `select`. Reading them counts as no tap."""
        self._hand_to(person, ())
        self.page.locator(".channel-message .select-trigger", has_text=select).last.click()
        chosen = "[aria-selected=true]" if only_chosen else ""
        labels = self.page.locator(f".is-open .select-option{chosen}").all_inner_texts()
        self.page.keyboard.press("Escape")
        return [label.strip() for label in labels]

    def latest(self, *wordings):
        """The text of the latest message on the screen that has any of those wordings."""
        texts = self.page.evaluate(_MESSAGES).values()
        return [text for text in texts if any(words in text for words in wordings)][-1]

    def submit(self, text):
        before = self.page.evaluate(_MESSAGES)
        self.page.fill("#modal-root textarea", text)
        return self._submit(before)

    def fill(self, **given):
        """Fills in the open form and submits it. A keyword is a word of a field's label."""
        before = self.page.evaluate(_MESSAGES)
        for word, text in given.items():
            label = self.page.locator("[id^=control-label]", has_text=word)
            field = self.page.locator("#modal-root .modal-field", has=label).first
            self.taps += 1
            if field.locator(".modal-input").count():
                field.locator(".modal-input").fill(text)
                self.letters += len(text)
            elif field.locator(".modal-choice").count():
                field.locator(".modal-choice", has_text=text).click()
            else:
                field.locator(".select-trigger").click()
                self.page.locator(".is-open .select-option", has_text=text).first.click()
                self.taps += 1
        return self._submit(before)

    def _submit(self, before):
        self._photograph(self.page)
        self.taps += 1
        return self._after(
            self.page.locator("#modal-root").get_by_role("button", name="Submit").click, before
        )

    def everything(self, person):
        return "\n".join(self._hand_to(person, ()).values())

    def everything_in_view(self):
        """The text of each message on the screen of whoever holds the phone."""
        return list(self.page.evaluate(_MESSAGES).values())

    def _hand_to(self, person, dice):
        self._dice.write("".join(f"{face}\n" for face in dice))
        self._dice.flush()
        if person != self._viewer:
            self.page.select_option("#viewer-picker", label=person)
            self._viewer = person
            self._settle()
        return self.page.evaluate(_MESSAGES)

    def _field(self, option):
        return self.page.locator(f".command-option-input[data-option={option}]")

    def _fill(self, option, value):
        field = self._field(option)
        field.fill(value.removeprefix("@"))
        if value.startswith("@"):
            self.page.locator(".command-entity-suggestion", has_text=value[1:]).first.dispatch_event("click")
        else:
            field.press("Escape")

    def _after(self, act, before):
        self._settle()
        last = self.page.evaluate("simcordPreview.lastAction?.requestId ?? null")
        act()
        self.page.wait_for_function(
            "last => simcordPreview.lastAction && simcordPreview.lastAction.requestId !== last", arg=last
        )
        self._settle()
        now = self.page.evaluate(_MESSAGES)
        fresh = {key: text for key, text in now.items() if before.get(key) != text}
        assert not any("emoji unavailable" in text for text in now.values())
        for key in fresh:
            message = self.page.locator(f".channel-message[data-message-id='{key}']")
            assert not message.evaluate(_WIDER_THAN_THE_SCREEN), f"Needs a sideways scroll: {fresh[key]}"
            self._photograph(message)
        self._photograph(self.page)
        return "\n".join(fresh.values())

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready && !simcordPreview.pendingQuery")
        if (latest := self.page.locator("#new-messages")).is_visible():
            latest.click()
            self._settle()

    def _photograph(self, part):
        if folder := os.environ.get("THREEFOLD_SCREENSHOTS"):
            part.screenshot(path=Path(folder) / f"{self._name}-{next(self._pictures):03}.png")

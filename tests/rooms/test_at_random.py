"""People come and go in a room at random. The test keeps its own account of who played what."""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest
from django.test import Client

from game import engine
from game.models import UNFINISHED, Member, Seat, Status
from game.pages.setup.friends import Friends
from game.services.challenges import CHALLENGES_A_DAY
from game.services.matches.playing import play_computer, play_move, start_next_round
from tests.audits import verify
from tests.matches import greedy, guest_of, state_of, trailing
from tests.pages import HTMX, post, visit
from tests.rooms.rooms import NAMES, act, room_of, seat, sit_down, standings
from tests.users import make_user, sign_in

PEOPLE, STEPS = 4, 110


@dataclass(eq=False)
class Person:
    name: str
    client: Client = field(default_factory=Client)
    user: object = None
    place: str = "member"
    won: int = 0
    played: int = 0

    @property
    def player(self):
        return self.user.player if self.user else guest_of(self.client)


class Evening:
    """Each action returns whether it could be tried."""

    def __init__(self, seed):
        self.rng, self.people = Random(seed), [Person(name) for name in NAMES[:PEOPLE]]
        self.room = room_of(*(person.client for person in self.people))
        self.old_browsers = []
        # By seat, from when it is dealt.
        self.owners, self.stand_in_moves = {}, Counter()
        # By who, and whom.
        self.wins, self.unplayed, self.challenges, self.blocks = Counter(), Counter(), {}, set()

    @property
    def host(self):
        member = self.room.members.get(is_host=True)
        return next(one for one in self.people if one.player.key == member.player.key)

    def seats_of(self, person, **filters):
        return list(
            Seat.objects.of(person.player).filter(match__room=self.room, **filters).order_by("id")
        )

    def hand_over(self, person):
        seats = self.seats_of(person, match__status=Status.LIVE, has_stand_in=False)
        return seats and post(person.client, seats[0].match, "stand-in")

    def take_back(self, person):
        seats = self.seats_of(person, match__status=Status.LIVE, has_stand_in=True)
        return seats and post(person.client, seats[0].match, "take-back")

    def move_browser(self, person):
        old, new = person.client, Client()
        if person.user:
            sign_in(new, person.name)
        elif links := visit(old, "/you/other-browser/").values("data-link"):
            self.maybe_enter_first(person, new)
            assert new.post(links[0]).status_code == 302
            self.old_browsers.append(old)
        person.client = new
        return True

    def sign_in(self, person):
        if person.user or sum(bool(one.user) for one in self.people) == PEOPLE // 2:
            return False
        person.user, elsewhere = make_user(person.name), Client()
        sign_in(elsewhere, person.name)
        self.maybe_enter_first(person, elsewhere)
        return sign_in(person.client, person.name)

    def maybe_enter_first(self, person, client):
        """Then two members have to become one."""
        if person.place == "member" and self.rng.random() < 0.5:
            client.post(self.room.get_absolute_url(), {"name": person.name})

    def remove(self, person):
        if person.place != "member" or person is self.host or self.rng.random() < 0.5:
            return False
        person.place = "removed"
        return act(self.host.client, self.room, "remove", member=self.member_id(person))

    def leave(self, person):
        if person.place != "member" or sum(one.place == "member" for one in self.people) == 1:
            return False
        person.place, person.won, person.played = "out", 0, 0
        return act(person.client, self.room, "leave")

    def re_enter(self, person):
        if person.place == "member":
            return False
        if person.place == "removed":
            assert person.client.post(self.room.get_absolute_url()).status_code == 409
            act(self.host.client, self.room, "code", code=self.room.code)
            self.room.refresh_from_db()
            for one in (one for one in self.people if one.place == "removed"):
                one.place, one.won, one.played = "out", 0, 0
        person.place = "member"
        return person.client.post(self.room.get_absolute_url(), {"name": person.name})

    def rematch(self, person):
        finished = self.seats_of(person, match__status=Status.COMPLETED)
        if not finished:
            return False
        match = finished[-1].match
        for one in self.people:
            if one is person or self.rng.random() < 0.8:
                post(one.client, match, "rematch")
        return True

    def a_friend_of(self, person):
        """With their seat, as the Friends page names it."""
        seats = {one.seat.holder.key: one.seat for one in Friends(person.player).listed}
        friends = [(one, seats[one.player.key]) for one in self.people if one.player.key in seats]
        return self.rng.choice(friends) if friends else (None, None)

    def challenge(self, person):
        other, theirs = self.a_friend_of(person)
        if not other:
            return False
        answer, pair = person.client.post(f"/friends/{theirs.id}/challenge/"), (person, other)
        if self.blocks & {pair, pair[::-1]}:
            assert answer.status_code == 409
        elif waiting := self.challenges.get(pair) or self.challenges.get(pair[::-1]):
            assert answer.url == waiting
        elif self.unplayed[pair] == CHALLENGES_A_DAY:
            assert answer.status_code == 429
        else:
            self.challenges[pair] = answer.url
            self.unplayed[pair] += 1
        return True

    def answer(self, person):
        pair = next((pair for pair in self.challenges if person in pair), None)
        if not pair:
            return False
        address = self.challenges.pop(pair)
        action = "withdraw" if person is pair[0] else self.rng.choice(["join", "decline-challenge"])
        self.unplayed[pair] -= action == "join"
        return person.client.post(f"{address}{action}/", {"name": person.name})

    def block_or_unblock(self, person):
        other, theirs = self.a_friend_of(person)
        if not other:
            return False
        action = "unblock" if (person, other) in self.blocks else "block"
        self.blocks ^= {(person, other)}
        for pair in [(person, other), (other, person)]:
            self.challenges.pop(pair, None)
        return person.client.post(f"/friends/{theirs.id}/{action}/")

    def seat_everyone(self, person):
        for one in self.people:
            one.client.post(f"/rooms/{self.room.id}/presence/", {"state": "here"})
        seat(self.host.client, self.room)
        return sit_down(self.room)

    def play(self, person):
        seats = self.seats_of(person, match__status=Status.LIVE)
        state, choose = seats and state_of(seats[0].match), self.rng.choice([greedy, trailing])
        for _ in range(self.rng.choice([5, 48]) if seats else 0):
            mover, ply = state.mover, state.ply
            if state.match.is_over:
                break
            if mover is None:
                for one in state.seats:
                    state = start_next_round(state=state, seat=one, ply=ply)
            elif mover.is_computer_played:
                self.stand_in_moves[mover.id] += 1
                state = play_computer(state=state, ply=ply)
            else:
                move = choose(state.replay.view())
                state = play_move(state=state, seat=mover, move=move, ply=ply)
        if seats and state.match.is_over:
            self.count_result(state)
        return seats

    def count_result(self, state):
        for one in (one for one in state.seats if not one.level):
            person, has_won = self.owners[one.id], one.number == state.match.winner
            is_own = self.stand_in_moves[one.id] <= state.ply / 4
            for rival in state.rivals_of(one):
                self.wins[person, self.owners.get(rival.id)] += has_won and is_own
            if person.place != "out" and (is_own or not has_won):
                person.won, person.played = person.won + has_won, person.played + 1

    def member_id(self, person):
        return self.room.members.of(person.player).get().id

    def check_seats(self):
        for person in self.people:
            dealt = self.seats_of(person, opposition__gt="")
            for one in dealt:
                if one.id not in self.owners:
                    assert person.place == "member", "Someone outside the room was dealt in."
                    self.owners[one.id] = person
            assert {one.id for one in dealt} == {
                id_ for id_, owner in self.owners.items() if owner is person
            }
            playing = self.seats_of(person, match__status__in=UNFINISHED, has_stand_in=False)
            assert len(playing) <= 1, [(one.match.status, one.match.created_at) for one in playing]
        for browser in self.old_browsers:
            assert not any(rows.objects.of(guest_of(browser)) for rows in (Seat, Member))

    def check_hands(self):
        """Each looks at their latest table and at the room's, as does a browser that was left."""
        live = list(self.room.matches.filter(status=Status.LIVE).order_by("created_at"))
        viewers = [(browser, None, live[-1:]) for browser in self.old_browsers[-1:]]
        for one in self.people:
            own = [held.match for held in self.seats_of(one, match__status=Status.LIVE)]
            viewers.append((one.client, one, {*own[-1:], *live[-1:]}))
        for client, person, matches in viewers:
            for state in map(state_of, matches):
                hands = [set(engine.write_cards(hand)) for hand in state.replay.state.hands]
                own = [
                    hands[one.number]
                    for one in state.seats
                    if person and self.owners.get(one.id) is person
                ]
                page = client.get(state.match.get_absolute_url(), headers=HTMX, follow=True)
                shown = set(re.findall(r'data-card="(..)"', page.text))
                assert shown & set().union(*hands) == set().union(*own)

    def check_standings(self):
        members = [one for one in self.people if one.place == "member"]
        assert sorted(map(str, self.room.members.current())) == sorted(one.name for one in members)
        counted = {name: wins for name, wins in standings(self.room).items() if any(wins)}
        assert counted == {one.name: (one.won, one.played) for one in members if one.played}

    def check_friends(self):
        people = {one.player.key: one for one in self.people}
        for person in self.people:
            friends = Friends(person.player)
            asking = [people[host.holder.key].name for host in friends.challenges]
            assert sorted(asking) == sorted(by.name for by, to in self.challenges if to is person)
            for row in friends.listed:
                pair = person, people[row.seat.holder.key]
                assert row.record[1:] == (self.wins[pair], self.wins[pair[::-1]])
                assert row.is_blocked == (pair in self.blocks)
                assert row.has_blocked == (pair[::-1] in self.blocks)


ACTIONS = {
    Evening.hand_over: 2,
    Evening.take_back: 2,
    Evening.move_browser: 1,
    Evening.sign_in: 1,
    Evening.remove: 1,
    Evening.leave: 1,
    Evening.re_enter: 6,
    Evening.rematch: 2,
    Evening.seat_everyone: 2,
    Evening.play: 3,
    Evening.challenge: 3,
    Evening.answer: 2,
    Evening.block_or_unblock: 1,
}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(3))
def test_everybody_has_one_seat_their_own_hand_and_true_standings(seed):
    evening, done = Evening(seed), []
    while len(done) < STEPS:
        (action,) = evening.rng.choices(list(ACTIONS), list(ACTIONS.values()))
        person = evening.rng.choice(evening.people)
        if action(evening, person):
            done.append(action)
            print(len(done), person.name, action.__name__)
            evening.check_seats()
            evening.check_hands()
            evening.check_standings()
            evening.check_friends()
    assert set(done) == set(ACTIONS)
    verify()

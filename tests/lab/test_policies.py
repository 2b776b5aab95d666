from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import beanwidgets as bw
from beanwidgets.jumble import Leader
from beanwidgets.moonbeans import Forgetful, Perfect

GAMES = [
    bw.MoonBeans([Perfect(), "Agent"], tokens="quick"),
    bw.Jumble([Leader(), "Agent", Leader()]),
    bw.Game(bw.games.Pig(20), ["Agent", lambda state: "roll" if state[-1] < 8 else "hold"]),
]


def last_allowed(observation):
    return np.flatnonzero(observation["action_mask"])[-1]


def reward_of(env, policy):
    for _ in env.agent_iter():
        seen, reward, ended, _, _ = env.last()
        env.step(None if ended else policy(seen))
    return reward


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_pettingzoo_accepts_one_agent_among_bots(game):
    api_test(bw.env(game, bots=True), num_cycles=200)
    seed_test(lambda: bw.env(game, bots=True))
    assert bw.env(game, bots=True).possible_agents == [f"player_{game.players.index('Agent')}"]
    assert len(bw.env(game).possible_agents) == len(game.players)


@pytest.mark.parametrize("game", GAMES[:2], ids=lambda game: game.key)
def test_a_seated_policy_plays_the_games_that_it_was_trained_on(game):
    env = bw.env(game, bots=True)
    env.reset(seed=3)
    rewards = []
    for _ in range(40):
        rewards.append(reward_of(env, last_allowed))
        env.reset()
    seated = [player.bot or env.bot(last_allowed) for player in game.record.players]
    table = bw.Jumble(seated) if game.key == "jumble" else bw.MoonBeans(seated, tokens="quick")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        frame = bw.simulate(table, 40, seed=3, executor=pool).to_frame()
    assert rewards == [(1 in winners) / len(winners) for winners in frame.winners]


def test_a_policy_may_give_weights_and_its_faults_are_explained():
    game = bw.MoonBeans(["Agent", Forgetful()], tokens="tiny", first=0)
    env = bw.env(game, bots=True)
    weights = np.arange(len(env.moves))
    assert env.bot(lambda seen: weights)(game.state) == {slot: slot for slot in range(7)}
    for policy, tokens, words in [
        (lambda seen: 20, "tiny", "action_mask allows"),
        (lambda seen: None, "tiny", "gave None"),
        (last_allowed, "quick", "another table"),
    ]:
        with pytest.raises(bw.BotError, match=words):
            bw.MoonBeans([env.bot(policy), Perfect()], tokens=tokens).play_out()


def test_a_table_of_bots_has_no_agent():
    with pytest.raises(bw.BeanError, match="no agent to train"):
        bw.env(bw.MoonBeans([Perfect()] * 2), bots=True)

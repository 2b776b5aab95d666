/* baselines.py in C, with a fast generator and bits for hands.
   cards.h is written by simulation.py. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int points, limit, kinds, kind[3], need[3], rate[12]; } Dish;
#include "cards.h"
enum { CHAMELEON = 11, MONSTER = 12 };

static uint64_t state = 1;
static inline int below(int n) {
  uint64_t x = state += 0x9E3779B97F4A7C15u;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
  x = (x ^ x >> 27) * 0x94D049BB133111EBu;
  return (int)(((x ^ x >> 31) >> 32) * (uint64_t)n >> 32);
}

static double jumble(long *length) {
  int hands[3] = {0}, sizes[3] = {0}, rolls[3], options[10];
  for (int round = 0;; round++) {
    int n = 0;
    for (int s = 0; s < 3; s++) {
      rolls[s] = below(6);
      if (rolls[s] < 5 && !(hands[s] >> rolls[s] & 1)) hands[s] |= 1 << rolls[s], sizes[s]++;
      if (sizes[s] == 5) options[n++] = s;
    }
    ++*length;
    if (n) return options[below(n)] == 0;
    for (int i = 0; i < 3; i++) {
      int s = (round + i) % 3, most = 0;
      if (rolls[s] != 5) continue;
      for (int o = 0; o < 3; o++) if (o != s && sizes[o] > most) most = sizes[o];
      n = 0;
      for (int o = 0; o < 3; o++)
        if (o != s && sizes[o] == most)
          for (int c = 0; c < 5; c++) if (hands[o] >> c & 1) options[n++] = o * 8 + c;
      if (n) { int card = options[below(n)]; hands[card / 8] ^= 1 << card % 8; sizes[card / 8]--; }
    }
  }
}

/* Dishes come best rate first. Beans times their best rates in the dishes left bound the rest. */
static void search(const Dish *dish, int left, int *have, int points, int *best) {
  if (points > *best) *best = points;
  if (!left) return;
  int bound = 0, before[3], wild = have[CHAMELEON];
  for (int k = 0; k < 12; k++) bound += have[k] * dish->rate[k];
  if (points + bound / 1024 <= *best) return;
  for (int j = 0; j < dish->kinds; j++) before[j] = have[dish->kind[j]];
  for (int served = dish->limit; served >= 0; served--) {
    have[CHAMELEON] = wild;
    for (int j = 0; j < dish->kinds; j++) {
      int rest = before[j] - served * dish->need[j];
      have[dish->kind[j]] = rest > 0 ? rest : 0;
      if (rest < 0) have[CHAMELEON] += rest;
    }
    if (have[CHAMELEON] >= 0) search(dish + 1, left - 1, have, points + served * dish->points, best);
  }
}

/* The score without one pair, or `best` if it is no higher. */
static int score(int menu, int pairs[][2], int n, int without, int best) {
  int have[12] = {0};
  for (int i = 0; i < n; i++) if (i != without) have[pairs[i][0]]++, have[pairs[i][1]]++;
  search(MENUS[menu], DISHES, have, 0, &best);
  return best;
}

static inline int is_pair(int a, int b) {
  return a != MONSTER && b != MONSTER && (a == b || a == CHAMELEON || b == CHAMELEON);
}

static void shuffle(int *items, int n) {
  for (int i = n - 1; i > 0; i--) { int j = below(i + 1), t = items[i]; items[i] = items[j]; items[j] = t; }
}

/* The table is the first `size` tokens, and the first `seen` of those are known. */
static int choose(const int *table, int size, int seen, const int *shown, int up) {
  int options[256], n = 0, from = up < 0 ? 0 : up, to = up < 0 ? seen : up + 1, top = 0;
  for (int a = from; a < to; a++)
    for (int b = 0; b < seen; b++) if (a != b && is_pair(table[a], table[b])) options[n++] = b;
  if (n) return options[below(n)];
  for (int r = 0; r < 3; r++) {
    if (shown[r] < 0 || RECIPES[shown[r]][1] < top) continue;
    for (int a = from; a < to; a++)
      if (RECIPES[shown[r]][0] >> table[a] & 1)
        for (int b = 0; b < seen; b++)
          if ((1 << table[a] | 1 << table[b]) == RECIPES[shown[r]][0]) {
            if (RECIPES[shown[r]][1] > top) top = RECIPES[shown[r]][1], n = 0;
            options[n++] = b;
          }
  }
  if (n) return options[below(n)];
  return seen < size ? seen + below(size - seen) : (up + 1 + below(size - 1)) % size;
}

static double moonbeans(long *length) {
  int table[TOKENS], deck[CARDS], shown[3], counts[13] = {0}, pairs[2][40][2];
  int size = TOKENS, seen = 0, cards = CARDS, held[2] = {0}, points[2] = {0}, seat = below(2);
  int menus[2] = {below(6)};
  menus[1] = (menus[0] + 1 + below(5)) % 6;
  memcpy(table, POOL, sizeof table);
  for (int i = 0; i < TOKENS; i++) counts[table[i]]++;
  for (int i = 0; i < CARDS; i++) deck[i] = i;
  shuffle(table, size), shuffle(deck, cards);
  for (int r = 0; r < 3; r++) shown[r] = deck[--cards];
  for (;; seat ^= 1) {
    int up[2] = {-1, -1};
    for (int f = 0; f < 2; f++) {
      int s = choose(table, size, seen, shown, up[0]);
      if (s >= seen) { int t = table[s]; table[s] = table[seen]; table[s = seen++] = t; }
      up[f] = s;
    }
    int a = table[up[0]], b = table[up[1]], monsters = (a == MONSTER) + (b == MONSTER);
    if (monsters || is_pair(a, b)) {
      for (int f = 0, high = up[1] > up[0]; f < 2; f++) {
        int s = up[f ? !high : high];
        if (monsters && table[s] != MONSTER) continue;
        counts[table[s]]--;
        table[s] = table[--seen], table[seen] = table[--size];
      }
      int (*mine)[2] = pairs[seat], *n = &held[seat];
      if (!monsters) mine[*n][0] = a < b ? a : b, mine[(*n)++][1] = a < b ? b : a;
      for (int m = 0; m < monsters && *n; m++) {
        int top = -1, cheapest = 0;
        for (int i = 0; i < *n; i++) {
          int j = 0;
          while (memcmp(mine[j], mine[i], sizeof *mine)) j++;
          int left = j == i ? score(menus[seat], mine, *n, i, top) : -1;
          if (left > top) top = left, cheapest = i;
        }
        for (int f = 0; f < 2; f++) counts[table[size++] = mine[cheapest][f]]++;
        memmove(mine[cheapest], mine[--*n], sizeof *mine);
      }
      if (monsters) shuffle(table, size), seen = 0;
    } else {
      for (int r = 0; r < 3; r++)
        if (shown[r] >= 0 && RECIPES[shown[r]][0] == (1 << a | 1 << b)) {
          points[seat] += RECIPES[shown[r]][1];
          shown[r] = cards ? deck[--cards] : -1;
        }
    }
    ++*length;
    int playing = counts[CHAMELEON] && size - counts[MONSTER] > 1;
    for (int k = 0; k < CHAMELEON && !playing; k++) playing = counts[k] > 1;
    if (playing) continue;
    for (int s = 0; s < 2; s++) points[s] += score(menus[s], pairs[s], held[s], -1, 0);
    return (points[0] > points[1]) + (points[0] == points[1]) / 2.0;
  }
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  long n = atol(argv[2]), length = 0;
  double wins = 0;
  for (long i = 0; i < n; i++) wins += argv[1][0] == 'j' ? jumble(&length) : moonbeans(&length);
  printf("%f %f\n", wins / n, (double)length / n);
}

// Stands in for <random> in a generator, and sends the usual engines to draws.c.

#pragma once
#include_next <random>

extern "C" unsigned long counterplay_draw(unsigned long);
extern "C" void counterplay_note_state(unsigned long, unsigned long);

// The state is not twisted. `_M_p` only counts, and seeding sets it to `state_size`.
#define COUNTERPLAY_ENGINE(Engine)                               \
    template <> inline Engine::result_type Engine::operator()() { \
        counterplay_note_state(_M_x[1], _M_p++ - state_size);    \
        return counterplay_draw(max());                          \
    }

// A distribution scales the engine's number and rejects the lowest, so it gets a draw of its own.
#define COUNTERPLAY_DISTRIBUTION(Engine, Integer)                                           \
    template <> template <>                                                                 \
    inline Integer uniform_int_distribution<Integer>::operator()(Engine &__engine,          \
                                                                 const param_type &__ends) { \
        __engine.discard(0);                                                                \
        unsigned long __least = __ends.a(), __most = __ends.b();                            \
        return __least + counterplay_draw(__most - __least);                                \
    }

// A distribution cannot reach the engine's state, so it notes that through `discard`.
#define COUNTERPLAY_DISCARD(Engine)                                \
    template <> inline void Engine::discard(unsigned long long) { \
        counterplay_note_state(_M_x[1], _M_p++ - state_size);     \
    }

#define COUNTERPLAY_ALL(Engine)                     \
    COUNTERPLAY_ENGINE(Engine)                      \
    COUNTERPLAY_DISCARD(Engine)                     \
    COUNTERPLAY_DISTRIBUTION(Engine, int)           \
    COUNTERPLAY_DISTRIBUTION(Engine, unsigned)      \
    COUNTERPLAY_DISTRIBUTION(Engine, long)          \
    COUNTERPLAY_DISTRIBUTION(Engine, unsigned long) \
    COUNTERPLAY_DISTRIBUTION(Engine, long long)     \
    COUNTERPLAY_DISTRIBUTION(Engine, unsigned long long)

#define COUNTERPLAY_DEVICE(Integer)                                                          \
    template <> template <>                                                                  \
    inline Integer uniform_int_distribution<Integer>::operator()(random_device &,            \
                                                                 const param_type &__ends) { \
        unsigned long __least = __ends.a(), __most = __ends.b();                             \
        return __least + counterplay_draw(__most - __least);                                 \
    }

namespace std {
COUNTERPLAY_ALL(mt19937)
COUNTERPLAY_ALL(mt19937_64)
COUNTERPLAY_DEVICE(int)
COUNTERPLAY_DEVICE(unsigned long)
COUNTERPLAY_DEVICE(long)
COUNTERPLAY_DEVICE(long long)
}

#include "calls/overload.h"

#include "convert/fit.h"
#include "errors/raise.h"
#include "values/box.h"

// Arguments past this many, which can only be elements of `params`, share one rank: their worst.
#define MOST_RANKS (TL_MAX_PARAMETERS + 2)

typedef struct Candidate {
    const tl_Method *method;
    bool is_expanded;
    // It does not take these arguments, but might take others with the same keys.
    bool is_only_close;
    int32_t *ranks;
} Candidate;

static int self_count(const tl_Method *method) {
    return method->self != TL_SELF_NONE;
}

static tl_Type *target_of(const Candidate *candidate, int argument) {
    const tl_Method *method = candidate->method;
    int input = argument - self_count(method);
    if (input < 0) {
        return method->owner;
    }
    bool is_element = candidate->is_expanded && input >= method->input_count - 1;
    return is_element ? method->rest : method->inputs[input].type;
}

static bool takes_count(const Candidate *candidate, int count) {
    return tl_method_takes_count(candidate->method, candidate->is_expanded, count);
}

static tl_Fit fit_argument(lua_State *L, const Candidate *candidate, const tl_Call *call, int argument) {
    const tl_Method *method = candidate->method;
    int index = call->first + argument;
    int input = argument - self_count(method);
    if (input < 0) {
        const tl_Box *box = tl_box(tl_in(L, index));
        bool is_instance = box && tl_type_is_assignable(L, box->type, method->owner_id);
        return tl_fit_by(is_instance ? TL_ROUTE_NATURAL : TL_ROUTE_NONE, 0);
    }
    if (input < method->input_count && lua_isnil(L, index) &&
        tl_parameter_defaults_on_nil(&method->inputs[input])) {
        return tl_fit_by(TL_ROUTE_NATURAL, TL_GRADE_COERCION);
    }
    return tl_fit_deeply(L, index, target_of(candidate, argument), 0);
}

// Whether the one argument in the place of `params` is an element as it stands, though it could also
// become the array. `Send(name, payload)` must send one value, even if that is nil or a sequence.
static bool is_lone_element(lua_State *L, const tl_Method *method, const tl_Call *call) {
    if (!method->rest || call->count - self_count(method) != method->input_count) {
        return false;
    }
    int last = call->first + call->count - 1;
    int kind = method->rest->kind;
    return lua_isnil(L, last) ? tl_kind_is_nullable(kind)
                              : lua_istable(L, last) && (kind == TL_OBJECT || kind == TL_TABLE);
}

// False if it is out of the running.
static bool rank(lua_State *L, Candidate *candidate, const tl_Call *call) {
    if (candidate->method->info->problem || !takes_count(candidate, call->count) ||
        (!candidate->is_expanded && is_lone_element(L, candidate->method, call))) {
        return false;
    }
    for (int i = 0; i < call->count; i++) {
        tl_Fit fit = fit_argument(L, candidate, call, i);
        if (!fit.route && !fit.is_close) {
            return false;
        }
        candidate->is_only_close |= !fit.route;
        int32_t *slot = &candidate->ranks[i < MOST_RANKS ? i : MOST_RANKS - 1];
        *slot = i < MOST_RANKS || fit.rank > *slot ? fit.rank : *slot;
    }
    return true;
}

// Below zero if `a` is the better, above if `b` is.
static int compare_specificity(lua_State *L, const tl_Type *a, const tl_Type *b) {
    return tl_type_is_assignable(L, b->id, a->id) - tl_type_is_assignable(L, a->id, b->id);
}

static int worst_liberty(const Candidate *candidate, int count) {
    int worst = 0;
    for (int i = 0; i < count; i++) {
        int32_t grade = candidate->ranks[i] < 0 ? 0 : candidate->ranks[i] & TL_GRADE_MASK;
        int liberty = grade == TL_GRADE_COERCION ? 2 : grade == TL_GRADE_NARROWING;
        worst = liberty > worst ? liberty : worst;
    }
    return worst;
}

// For candidates that take every argument equally well: the one that adds the least wins.
static int compare_form(lua_State *L, const Candidate *a, const Candidate *b) {
    const tl_Method *first = a->method;
    const tl_Method *second = b->method;
    int order = (first->info->flags & TL_METHOD_GENERIC) - (second->info->flags & TL_METHOD_GENERIC);
    order = order ? order : a->is_expanded - b->is_expanded;
    if (!order && a->is_expanded) {
        order = second->input_count - first->input_count;
        order = order ? order
                      : (first->inputs[first->input_count - 1].kind == TL_SPAN) -
                            (second->inputs[second->input_count - 1].kind == TL_SPAN);
    }
    order = order ? order : first->input_count - second->input_count;
    order = order ? order : first->info->parameter_count - second->info->parameter_count;
    order = order ? order : compare_specificity(L, first->owner, second->owner);
    if (!order && first->info->result == second->info->result) {
        order = first->output_count - second->output_count;
    }
    return order;
}

// As in C#, the better is no worse for any argument. Where each is better for some, the one that
// takes fewer liberties with the values wins.
static int compare(lua_State *L, const Candidate *a, const Candidate *b, int count) {
    count = count < MOST_RANKS ? count : MOST_RANKS;
    bool a_leads = false;
    bool b_leads = false;
    bool are_unrelated = false;
    for (int i = self_count(a->method); i < count; i++) {
        int order = (a->ranks[i] > b->ranks[i]) - (a->ranks[i] < b->ranks[i]);
        if (!order && target_of(a, i) != target_of(b, i)) {
            order = compare_specificity(L, target_of(a, i), target_of(b, i));
            are_unrelated |= !order;
        }
        a_leads |= order < 0;
        b_leads |= order > 0;
    }
    if (a_leads != b_leads) {
        return a_leads ? -1 : 1;
    }
    if (a_leads) {
        return worst_liberty(a, count) - worst_liberty(b, count);
    }
    return are_unrelated ? 0 : compare_form(L, a, b);
}

static const tl_Method *infer(lua_State *L, const tl_Method *definition, const tl_Call *call) {
    tl_TypeId types[MOST_RANKS];
    int count = 0;
    for (int i = self_count(definition); i < call->count && count < MOST_RANKS; i++) {
        tl_In value = tl_in(L, call->first + i);
        bool is_int = tl_is_integer(value) && tl_integer(value) == (int32_t)tl_integer(value);
        types[count++] = is_int ? TL_INT : tl_natural_type(value);
    }
    tl_Slot made =
        TL_ASK(L, TL_ASK_INFERENCE, TL_INTEGER(definition->id), TL_POINTER(types), TL_INTEGER(count));
    return made.integer ? tl_method_get(L, (tl_MethodId)made.integer) : NULL;
}

// Fills `candidates` and returns how many. Each method may stand in two forms.
static int gather(lua_State *L, const tl_Group *group, const tl_Call *call, Candidate *candidates,
                  int32_t *ranks) {
    int count = 0;
    for (int i = 0; i < group->count; i++) {
        const tl_Method *method = group->methods[i];
        if (method->info->type_parameter_count && !(method = infer(L, method, call))) {
            continue;
        }
        for (int form = 0; form <= (method->rest != NULL); form++) {
            candidates[count] = (Candidate){.method = method, .is_expanded = form, .ranks = ranks};
            if (rank(L, &candidates[count], call)) {
                ranks += call->count < MOST_RANKS ? call->count : MOST_RANKS;
                if (!candidates[count++].is_only_close) {
                    break;
                }
            }
        }
    }
    return count;
}

TL_NORETURN static void raise_tie(lua_State *L, const tl_Group *group, const tl_Call *call,
                                  const Candidate *candidates, int count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const char *name = tl_group_push_name(L, group);
    const char *arguments = tl_describe_arguments(L, group, call->first, call->count);
    tl_Group *tied = lua_newuserdatauv(L, sizeof *tied + (size_t)count * sizeof(void *), 0);
    *tied = (tl_Group){0};
    bool is_generic = false;
    for (int i = 0; i < count; i++) {
        bool is_beaten = candidates[i].is_only_close;
        for (int j = 0; j < count && !is_beaten; j++) {
            is_beaten =
                !candidates[j].is_only_close && compare(L, &candidates[j], &candidates[i], call->count) < 0;
        }
        if (!is_beaten) {
            tl_group_add(tied, candidates[i].method);
            is_generic |= (candidates[i].method->info->flags & TL_METHOD_GENERIC) != 0;
        }
    }
    tl_raise(
        L,
        "call to '%s' is ambiguous for (%s); pick one by its signature, as in ['%s%s(...)']; candidates:%s",
        name, arguments, group->name, is_generic ? "<type arguments>" : "",
        tl_describe_group(L, tied->count ? tied : group));
}

static void remember(lua_State *L, const tl_Group *group, const tl_Call *call, const Candidate *best) {
    tl_Choice choice = {group, best->method, (int16_t)call->count, best->is_expanded, {0}};
    tl_Choice *entries =
        tl_overload_entries(tl_env_of(L), group, tl_in(L, call->first), call->count, choice.keys);
    if (entries) {
        entries[1] = entries[0];
        entries[0] = choice;
    }
}

static const tl_Method *choose_cached(lua_State *L, const tl_Group *group, tl_Call *call) {
    const tl_Choice *choice = tl_overload_cached(tl_env_of(L), group, tl_in(L, call->first), call->count);
    if (!choice) {
        return NULL;
    }
    int32_t ranks[TL_CHOICE_KEYS];
    Candidate candidate = {.method = choice->method, .is_expanded = choice->is_expanded, .ranks = ranks};
    call->is_expanded = candidate.is_expanded;
    return rank(L, &candidate, call) && !candidate.is_only_close ? candidate.method : NULL;
}

const tl_Method *tl_overload_choose(lua_State *L, const tl_Group *group, tl_Call *call) {
    const tl_Method *cached = choose_cached(L, group, call);
    if (cached) {
        return cached;
    }
    size_t most = 2 * (size_t)group->count;
    size_t ranks = (size_t)(call->count < MOST_RANKS ? call->count : MOST_RANKS);
    Candidate *candidates = lua_newuserdatauv(L, most * (sizeof *candidates + ranks * sizeof(int32_t)), 0);
    int count = gather(L, group, call, candidates, (int32_t *)(candidates + most));

    Candidate best = {0};
    for (int i = 0; i < count; i++) {
        if (!candidates[i].is_only_close &&
            (!best.method || compare(L, &candidates[i], &best, call->count) < 0)) {
            best = candidates[i];
        }
    }
    bool is_best_for_all = true;
    for (int i = 0; best.method && i < count; i++) {
        bool is_same = candidates[i].method == best.method && candidates[i].is_expanded == best.is_expanded;
        if (!is_same && compare(L, &best, &candidates[i], call->count) >= 0) {
            if (!candidates[i].is_only_close) {
                raise_tie(L, group, call, candidates, count);
            }
            is_best_for_all = false;
        }
    }
    if (best.method && is_best_for_all) {
        remember(L, group, call, &best);
    }
    lua_pop(L, 1);
    call->is_expanded = best.is_expanded;
    return best.method;
}

const char *tl_overload_push_objection(lua_State *L, const tl_Group *group, const tl_Call *call) {
    Candidate sole = {0};
    int count = 0;
    for (int i = 0; i < group->count; i++) {
        const tl_Method *method = group->methods[i];
        Candidate candidate = {.method = method, .is_expanded = method->rest != NULL};
        if (takes_count(&candidate, call->count)) {
            sole = candidate;
            count += method->info->problem || method->info->type_parameter_count ? 2 : 1;
        }
    }
    for (int i = count == 1 ? self_count(sole.method) : call->count; i < call->count; i++) {
        tl_Fit fit = fit_argument(L, &sole, call, i);
        if (!fit.route) {
            return lua_pushfstring(L, "; at argument #%d, %s expected%s%s", i + 1 - self_count(sole.method),
                                   target_of(&sole, i)->name, fit.reason ? ": " : "",
                                   fit.reason ? fit.reason : "");
        }
    }
    return lua_pushliteral(L, "");
}

bool tl_overload_takes_array(lua_State *L, const tl_Method *method, const tl_Call *call) {
    if (call->count - self_count(method) != method->input_count || is_lone_element(L, method, call)) {
        return false;
    }
    int last = call->first + call->count - 1;
    tl_Type *array = method->inputs[method->input_count - 1].type;
    if (!tl_fit(L, last, array).route) {
        return false;
    }
    if (!lua_istable(L, last)) {
        return true;
    }
    // A table that suits neither is refused as the array, which names the entry at fault.
    tl_Fit as_array = tl_fit_deeply(L, last, array, 0);
    tl_Fit as_element = tl_fit_deeply(L, last, method->rest, 0);
    return !as_element.route || (as_array.route && as_array.rank <= as_element.rank);
}

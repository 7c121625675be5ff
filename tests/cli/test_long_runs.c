/* Checkpoints, shards and merge, as a user meets them. */
#include "lib/base/random.h"
#include "support/shell.h"
#include "support/test.h"

#define PARALLEL_COUNT "PARALLEL_HOME=$PWD '" NQ_SOURCE_DIR "/scripts/parallel-count' "

/* Fails with 9 if the command changed the file `bad`. */
#define LEAVES_BAD(command) "cp bad was; " command "; code=$?; cmp bad was || exit 9; exit $code"
#define RESUME_BAD LEAVES_BAD("nq-sat count -n 9 --checkpoint bad")

static void a_count_killed_at_seeded_moments_gives_the_total(void **state) {
    (void)state;
    static const struct {
        const char *arguments, *total;
    } counts[] = {{"-n 16 --kernel scalar", "14772512\n"}, {"-n 13 --engine sat", "73712\n"}};
    nq_random random = {6};
    for (size_t i = 0; i < NQ_LENGTH(counts); i++) {
        for (unsigned round = 0; round < 6; round++) {
            const shell_outcome killed = run_shell(
                "timeout --foreground --preserve-status -s %s 0.%03u nq-sat count %s --checkpoint "
                "killed-%zu --threads %u",
                round % 3 == 2 ? "TERM" : "KILL", 10 + nq_random_below(&random, 160),
                counts[i].arguments, i, 1 + nq_random_below(&random, 3));
            if (killed.code != 0) assert_in_range(killed.code, 128 + 9, 128 + 15);
            if (*killed.out) assert_string_equal(killed.out, counts[i].total);
        }
        const shell_outcome last =
            run_shell("nq-sat count %s --checkpoint killed-%zu", counts[i].arguments, i);
        assert_int_equal(last.code, 0);
        assert_string_equal(last.out, counts[i].total);
    }
}

static void checkpoints_are_written_and_kept(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat count -n 9 --checkpoint done", 0, "352\n", NULL},
        {"cp done bad; " LEAVES_BAD("nq-sat count -n 9 --checkpoint bad"), 0, "352\n", "resumed"},
        {"jq -S . done | sed 's/$/\\r/' >bad; " RESUME_BAD, 0, "352\n", "resumed"},
        {"nq-sat count -n 9 --checkpoint done --shard 1/1 | nq-sat merge -", 0, "352\n", "resumed"},
        {"for i in 1 2; do nq-sat count -n 5 --queen 0,0 --queen 1,1 --checkpoint clash; done", 0,
         "0\n0\n", "resumed"},
        /* No unit of this count ever ends, and yet the file is written again and again. */
        {"nq-sat count -n 40 --threads 1 --checkpoint long & for i in 1 2 3; do "
         "until rm long 2>/dev/null; do kill -0 $! || exit; sleep 0.01; done; done; "
         "kill $!; wait $!",
         128 + 15, "", NULL},
        {"nq-sat count -n 40 --threads 1 --checkpoint long --timeout 0.1", 3, "", NULL},
    };
    RUN_CASES(cases);
}

static void a_bad_checkpoint_is_refused_and_left_alone(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat count -n 9 --checkpoint good -q", 0, "352\n", ""},
        {"sed 's/\"352 /\"353 /' good >bad; " RESUME_BAD, 2, "", "checksum"},
        {"head -c 99 good >bad; " RESUME_BAD, 2, "", "cut short"},
        {": >bad; " RESUME_BAD, 2, "", "empty"},
        {"cat good good >bad; " RESUME_BAD, 2, "", "damaged"},
        {"echo my notes >bad; " RESUME_BAD, 2, "", "not a checkpoint"},
        {"jq '.version = 2' good >bad; " RESUME_BAD, 2, "", "newer nq-sat"},
        {"nq-sat count -n 9 --shard 1/1 >bad; " RESUME_BAD, 2, "", "a part, not a checkpoint"},
        {"cp good bad; " LEAVES_BAD("nq-sat count -n 8 --checkpoint bad"), 2, "", "n=9"},
        {LEAVES_BAD("nq-sat count -n 9 --checkpoint bad --unique"), 2, "", "without --unique"},
        {LEAVES_BAD("nq-sat count -n 9 --checkpoint bad --engine sat"), 2, "", "engine fast"},
        {LEAVES_BAD("nq-sat count -n 9 --checkpoint bad --shard 1/2"), 2, "", "1 shard, not 2"},
        {LEAVES_BAD("nq-sat count -n 9 --checkpoint bad -o ./bad"), 2, "", "of its own"},
        {"nq-sat count -n 9 --checkpoint new -o ./new", 2, "", "of its own"},
        {"nq-sat count -n 9 --checkpoint .", 2, "", "regular file"},
        {"nq-sat count -n 9 --checkpoint -", 2, "", "regular file"},
        {"nq-sat count -n 40 --checkpoint no/folder", 4, "", "cannot write the checkpoint"},
        {"(ulimit -f 0; nq-sat count -n 40 --checkpoint full) 2>&1 | grep -c 'cannot write'", 4,
         "1\n", ""},
        {"nq-sat count -n 9 --checkpoint other --engine reference", 2, "", "--engine fast"},
    };
    RUN_CASES(cases);
}

static void a_shard_claims_nothing_of_the_whole(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 3 --all --shard 1/2", 0, "", "0 solutions in shard 1/2"},
        {"nq-sat -n 4 --all --shard 9/9 --format matrix", 0, "", NULL},
        {"nq-sat -n 4 --all --shard 9/9 --format competition", 0, "s UNKNOWN\n", NULL},
        {"nq-sat -n 4 --all --shard 9/9 --format json | jq -c '[.status, .complete, .shard]'", 0,
         "[\"unknown\",false,{\"index\":9,\"of\":9,\"finished\":true}]\n", NULL},
        {"nq-sat -n 9 --all --shard 1/1 --limit 1 --format json | tail -1 | jq .shard.finished", 0,
         "false\n", NULL},
        {"for i in 1 2 3; do nq-sat -n 11 --all --shard $i/3 --format list -o list-$i; done; "
         "sort list-? | cmp - <(nq-sat -n 11 --all --engine reference --format list | sort)",
         0, "", NULL},
        {"nq-sat -n 8 --shard 1/2", 2, "", "add --all"},
        {"nq-sat count -n 8 --shard 0/2", 2, "", "from 1 to 2, not '0'"},
        {"nq-sat count -n 8 --shard 3/2", 2, "", "from 1 to 2, not '3'"},
        {"nq-sat count -n 8 --shard 1/0", 2, "", "K of --shard"},
        {"nq-sat count -n 8 --shard 3", 2, "", "I/K"},
        {"nq-sat count -n 8 --shard 1/2 --cross-check", 2, "", "another --engine"},
    };
    RUN_CASES(cases);
}

static void merge_adds_each_part_once(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"for i in {1..6}; do nq-sat count -n 10 --unique --shard $i/6 -qo p$i; done", 0, "", ""},
        {"nq-sat merge p?", 0, "92\n", "6 parts"},
        {"nq-sat merge p? p2 --format json", 0,
         "{\"n\":10,\"status\":\"sat\",\"count\":\"92\",\"complete\":true,\"evidence\":[]}\n",
         "1 repeat"},
        {"sed 's/\"n\":10/&.0/' p? | nq-sat merge -", 0, "92\n", NULL},
        {"jq -S . p1 >q1; sed 's/$/\\r/' p2 >q2; (printf '\\xef\\xbb\\xbf'; cat p3) >q3; "
         "iconv -t utf-16 p4 >q4; gzip <p5 >q5; jq '.node = \"a7\"' p6 >q6; nq-sat merge q?",
         0, "92\n", NULL},
        {"for i in 1 2; do nq-sat count -n 8 --engine sat --shard $i/2; done | "
         "nq-sat merge - --format json | jq -c '[.count, .evidence]'",
         0, "[\"92\",[\"rules\"]]\n", NULL},
        {"for i in 1 2; do nq-sat count -n 8 --queen 0,0 --queen 1,1 --shard $i/2; done | "
         "nq-sat merge -",
         0, "0\n", NULL},
    };
    RUN_CASES(cases);
}

static void merge_refuses_an_unsound_set(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"for i in {1..6}; do nq-sat count -n 9 --block 0,1 --shard $i/6 -qo r$i; done", 0, "", ""},
        {"nq-sat merge r[25] r2", 2, "", "again: 1,3-4,6\n"},
        {"nq-sat count -n 9 --shard 7/1000000000 | nq-sat merge -", 2, "", ": 1-6,8-1000000000\n"},
        {"head -c 99 r3 >x; nq-sat merge r[^3] x", 2, "", "cut short\nnq-sat: of 6 shards"},
        {": >x; nq-sat merge r[^3] x", 2, "", "again: 3\n"},
        {"jq '.share += \"1\"' r3 >x; nq-sat merge r[^3] x", 2, "", "checksum"},
        {"jq '.shard = 3' r2 >x; nq-sat merge r[^3] x", 2, "", "checksum"},
        {"jq 'del(.split)' r3 >x; nq-sat merge r[^3] x", 2, "", "damaged"},
        {"nq-sat count -n 9 --format json >x; nq-sat merge x", 2, "", "not a part"},
        {"nq-sat count -n 9 --block 0,2 --shard 3/6 -o x; nq-sat merge r[^3] x", 2, "",
         "another problem"},
        {"nq-sat count -n 9 --block 0,1 --shard 3/7 -o x; nq-sat merge r[^3] x", 2, "", "7 shards"},
        {"nq-sat count -n 9 --block 0,1 --shard 3/6 --engine sat -o x; nq-sat merge r[^3] x", 2, "",
         "engine sat"},
        {"echo old >total; nq-sat merge r1 -o total; cat total", 0, "old\n", "missing"},
        {"nq-sat merge r? nowhere", 2, "", "nowhere"},
        {"nq-sat merge", 2, "", "name the parts"},
    };
    RUN_CASES(cases);
}

/* Makes `forged` from the part `s2` by a jq filter, with the checksum that the manual describes. */
#define FORGE(filter)                                                                              \
    "jq -cSj 'del(.checksum) | " filter "' s2 >bare; sum=$((0xcbf29ce484222325)); "                \
    "for byte in $(od -An -vtu1 bare); do sum=$(((sum ^ byte) * 0x100000001b3)); done; "           \
    "jq --arg sum $(printf %016x $sum) '.checksum = $sum' bare >forged; "
#define ONE_MORE ".share |= (tonumber + 1 | tostring)"

static void merge_looks_beyond_the_checksum(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"for i in 1 2; do nq-sat count -n 10 --unique --shard $i/2 -qo s$i; done", 0, "", ""},
        {FORGE(".") "nq-sat merge s1 forged", 0, "92\n", NULL},
        {FORGE(".finished = false") "nq-sat merge s1 forged", 2, "", "shard 2 was stopped"},
        {FORGE(ONE_MORE) "nq-sat merge s1 s2 forged", 2, "",
         "differently\nnq-sat: of 2 shards, run these again: 2\n"},
        {FORGE(ONE_MORE) "nq-sat merge s1 forged", 1, "", "does not divide"},
        {FORGE(".split = \"fast-0-1\"") "nq-sat merge s1 forged", 2, "", "another split"},
        {FORGE(".share = \"18446744073709551608\"") "nq-sat merge s1 forged", 2, "",
         "past the limit"},
    };
    RUN_CASES(cases);
}

static void gnu_parallel_runs_the_shards(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"mkdir -p run/part-3.json; " PARALLEL_COUNT "5 run -n 12", 4, "", "part-3.json"},
        {"rmdir run/part-3.json; " PARALLEL_COUNT "5 run -n 12", 0, "14200\n", "5 parts"},
        {PARALLEL_COUNT "5 run -n 11", 2, "", "another problem"},
        {"name='-a b {} {= die =} $(false)'; echo 8 >\"./$name.txt\"; " PARALLEL_COUNT
         "2 \"$name\" -f \"./$name.txt\" --engine sat && ls \"./$name\" | wc -l",
         0, "92\n4\n", NULL},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_killed_at_seeded_moments_gives_the_total),
        cmocka_unit_test(checkpoints_are_written_and_kept),
        cmocka_unit_test(a_bad_checkpoint_is_refused_and_left_alone),
        cmocka_unit_test(a_shard_claims_nothing_of_the_whole),
        cmocka_unit_test(merge_adds_each_part_once),
        cmocka_unit_test(merge_refuses_an_unsound_set),
        cmocka_unit_test(merge_looks_beyond_the_checksum),
        cmocka_unit_test(gnu_parallel_runs_the_shards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

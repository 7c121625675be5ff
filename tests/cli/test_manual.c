/* The README and the docs are true: their examples run, and their links lead somewhere. */
#include "support/pages.h"
#include "support/shell.h"
#include "support/test.h"

static void every_example_prints_what_its_page_shows(void **state) {
    (void)state;
    run_pages(NQ_SOURCE_DIR "/{README,docs/*,docs/guides/*}.md");
}

/* `enter` is a command that goes to the folder of the README. */
static void follow_links(const char *enter) {
    const shell_outcome outcome =
        run_shell("%s && for page in README.md docs/*.md docs/guides/*.md; do grep -oP "
                  "'\\]\\(\\K(?!https?:)[^)#]+' $page | while read -r link; do test -e $(dirname "
                  "$page)/$link || echo $page: $link; done; done",
                  enter);
    assert_string_equal(outcome.out, "");
    assert_string_equal(outcome.err, "");
}

static void every_link_leads_to_a_file(void **state) {
    (void)state;
    follow_links("cd '" NQ_SOURCE_DIR "'");
    follow_links("DESTDIR=$PWD/root cmake --install '" NQ_BUILD_DIR "' --prefix /usr --component "
                 "manual >/dev/null; cd root/usr/share/doc/nq-sat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_prints_what_its_page_shows),
        cmocka_unit_test(every_link_leads_to_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

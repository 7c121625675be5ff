target_link_options(test_draft PRIVATE LINKER:--wrap=open64)

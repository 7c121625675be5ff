target_link_options(test_cross_check PRIVATE -Wl,--wrap=nq_encode_family)

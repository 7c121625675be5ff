target_link_libraries(test_scanner PRIVATE ZLIB::ZLIB LibLZMA::LibLZMA)

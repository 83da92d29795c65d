gradus_chapter(PART II ADDS "npy, npz, safetensors, IDX, CSV, checkpoints" REQUIRES 11-training
               LIBRARIES ZLIB::ZLIB nlohmann_json::nlohmann_json libcsv::libcsv utf8proc::utf8proc)

gradus_chapter(PART II ADDS "npy, npz, safetensors, IDX, CSV, checkpoints" REQUIRES 11-training
               LIBRARIES libzip::zip ZLIB::ZLIB nlohmann_json::nlohmann_json libcsv::libcsv
                         utf8proc::utf8proc)

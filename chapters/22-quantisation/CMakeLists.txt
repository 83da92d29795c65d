gradus_chapter(PART V ADDS "16-bit storage; 8-bit and 4-bit weights; GGUF"
               REQUIRES 13-simd 21-llama FASTER_WITH 16-lazy KERNELS offer_packed_weights
               LIBRARIES nlohmann_json::nlohmann_json)

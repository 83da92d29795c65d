gradus_chapter(PART V ADDS "RMSNorm, rotary positions, SwiGLU, grouped keys; chat" REQUIRES 20-gpt
               FASTER_WITH 16-lazy KERNELS offer_llama LIBRARIES nlohmann_json::nlohmann_json)

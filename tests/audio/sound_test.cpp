#include <sndfile.h>

#include <numbers>
#include <numeric>

#include "leafcast/audio/mixer.h"
#include "leafcast/formats/wav.h"
#include "support/playground.h"

namespace leafcast::test {
namespace {

constexpr uint32_t kRate = 22050;

std::vector<int16_t> tone(double hertz, double seconds) {
    std::vector<int16_t> samples(static_cast<size_t>(seconds * kRate));
    for (size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<int16_t>(
            12000 * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / kRate));
    return samples;
}

/// A WAV of a second at 441 Hz, which loops from its start.
Buffer looping_hum() {
    return wav_of(tone(441, 1), kRate, cue_of(0));
}

Scene scene_with(const TestMap& map, const Buffer& wav) {
    MemoryGame game(map);
    game.files["/games/mod/Sound/Test/Hum.WAV"] = wav;
    return game.scene(MemoryGame::kMap, {.sounds = true});
}

TestMap hall_with_hum(const std::string& keys) {
    return hall().add_point("ambient_generic", "targetname hum message test\\hum.wav " + keys);
}

/// A level's sound, mixed with no device.
class Studio : public Playground {
public:
    Studio(const TestMap& map, const Buffer& wav)
        : Playground(scene_with(map, wav)),
          mixer_(Mixer::offline(level.level(), kRate, warnings_).value()) {}

    void record(float seconds) {
        for (long step = 0; step < std::lround(seconds / (2 * kStep)); ++step) {
            run(2 * kStep);
            mixer_->update(play->heard(), play->room());
            tape_.resize(tape_.size() + 2 * kRate / 30);
            mixer_->render(std::span(tape_).last(2 * kRate / 30));
        }
    }

    /// What was recorded for the left ear (0) or the right (1), passed through a WAV file on disk.
    [[nodiscard]] std::vector<int16_t> ear(size_t right = 0) const {
        std::vector<int16_t> samples;
        for (size_t i = right; i < tape_.size(); i += 2) samples.push_back(tape_[i]);
        const TemporaryFolder folder;
        return read_pcm(read_file(folder.write("tape.wav", wav_of(samples, kRate))))->widened();
    }

private:
    Warnings warnings_;
    std::unique_ptr<Mixer> mixer_;
    std::vector<int16_t> tape_;
};

/// The frequency and RMS loudness of the fifth of a second round the time `at`.
struct Measure {
    double hertz = 0, loudness = 0;

    Measure(const std::vector<int16_t>& samples, double at) {
        const auto part =
            std::span(samples).subspan(static_cast<size_t>((at - 0.1) * kRate), kRate / 5);
        for (size_t i = 1; i < part.size(); ++i) {
            hertz += part[i - 1] < 0 && part[i] >= 0 ? 5 : 0;
            loudness += part[i] * part[i];
        }
        loudness = std::sqrt(loudness / static_cast<double>(part.size()));
    }
};

TEST(Sound, ChangesItsPitchAndVolumeWhileItPlays) {
    Studio studio(hall_with_hum("spawnflags 16"), looping_hum());
    Voices& voices = studio.play->voices();
    const VoiceId voice = voices.play({.sound = 0});
    studio.record(1);
    voices.find(voice)->pitch = 1.5F;
    studio.record(1);
    voices.find(voice)->volume = 0.25F;
    studio.record(1);
    voices.stop(voice);
    studio.record(1);

    const std::vector<int16_t> tape = studio.ear();
    const Measure plain(tape, 0.5);
    const Measure high(tape, 1.5);
    const Measure quiet(tape, 2.5);
    RecordProperty("pitch_ratio", std::to_string(high.hertz / plain.hertz));
    RecordProperty("volume_ratio", std::to_string(quiet.loudness / high.loudness));
    EXPECT_NEAR(plain.hertz, 441, 6);
    EXPECT_NEAR(high.hertz, 661.5, 6);
    EXPECT_GT(plain.loudness, 3000);
    EXPECT_NEAR(high.loudness / plain.loudness, 1, 0.03);
    EXPECT_NEAR(quiet.loudness / high.loudness, 0.25, 0.01);
    EXPECT_LT(Measure(tape, 3.5).loudness, 2);
    EXPECT_EQ(voices.find(voice), nullptr);
}

TEST(Sound, OfAnAmbientSpinsUpFadesInAndFadesOut) {
    Studio studio(
        hall_with_hum(
            "spawnflags 1 health 10 pitch 200 pitchstart 100 spinup 61 fadein 61 fadeout 21"),
        looping_hum());
    studio.record(3);
    studio.signal("hum");
    studio.record(2);
    const std::vector<int16_t> tape = studio.ear();
    const Measure full(tape, 2.5);
    EXPECT_NEAR(full.hertz, 882, 6);
    EXPECT_NEAR(Measure(tape, 1).hertz, 661.5, 12);
    EXPECT_NEAR(Measure(tape, 1).loudness / full.loudness, 0.5, 0.03);
    EXPECT_NEAR(Measure(tape, 3.5).loudness / full.loudness, 0.5, 0.05);
    EXPECT_LT(Measure(tape, 4.5).loudness, 2);
}

TEST(Sound, LoopsBetweenItsCuePointsAndPlaysOnceWithoutThem) {
    std::vector<int16_t> samples;
    for (const double hertz : {200, 500, 900})
        std::ranges::copy(tone(hertz, 0.4), std::back_inserter(samples));
    const auto pitches = [&](const Buffer& cue) {
        Studio studio(hall_with_hum("spawnflags 1 health 10"), wav_of(samples, kRate, cue));
        studio.record(2.4F);
        std::vector<long> hundreds;
        for (int part = 0; part < 6; ++part) {
            const Measure measure(studio.ear(), 0.2 + 0.4 * part);
            hundreds.push_back(measure.loudness > 100 ? std::lround(measure.hertz / 100) : 0);
        }
        return hundreds;
    };
    EXPECT_THAT(pitches({}), testing::ElementsAre(2, 5, 9, 0, 0, 0));
    EXPECT_THAT(pitches(cue_of(8820)), testing::ElementsAre(2, 5, 9, 5, 9, 5));
    EXPECT_THAT(pitches(cue_of(8820, 8820)), testing::ElementsAre(2, 5, 5, 5, 5, 5));
}

TEST(Sound, RingsOnInAnEchoingRoom) {
    const auto tail = [](int room) {
        Studio studio(
            hall_with_hum("spawnflags 1 health 10")
                .add_point("env_sound", formatted("origin 0,0,60 radius 500 roomtype {}", room)),
            wav_of(tone(400, 0.5), kRate));
        studio.record(1.2F);
        return Measure(studio.ear(), 0.8).loudness;
    };
    constexpr int kLargeCavern = 25;
    EXPECT_LT(tail(0), 2);
    EXPECT_GT(tail(kLargeCavern), 50);
}

TEST(Sound, FadesWithDistanceAndComesFromItsSide) {
    Studio studio(hall_with_hum("spawnflags 4 health 10 origin 0,0,64"), looping_hum());
    for (const auto& [x, yaw] :
         {std::pair(-200.0F, 0.0F), {-600.0F, 0.0F}, {-900.0F, 0.0F}, {-200.0F, 90.0F}}) {
        studio.put({x, 0, 0}, yaw);
        studio.record(1);
    }
    const std::vector<int16_t> left = studio.ear(0);
    const std::vector<int16_t> right = studio.ear(1);
    EXPECT_NEAR(Measure(right, 0.5).loudness / Measure(left, 0.5).loudness, 1, 0.02);
    EXPECT_NEAR(Measure(left, 1.5).loudness / Measure(left, 0.5).loudness, 0.25 / 0.75, 0.01);
    EXPECT_LT(Measure(left, 2.5).loudness, 2);
    EXPECT_GT(Measure(right, 3.5).loudness, 4 * Measure(left, 3.5).loudness);
}

TEST(Sound, OfAFanRisesWithItsSpeed) {
    const Playground ground(scene_with(
        hall().add({{{-8, -8, 0}, {8, 8, 8}}}, "func_rotating",
                   "origin 0,0,200 speed 100 fanfriction 10 spawnflags 17 message test/hum.wav"),
        looping_hum()));
    while (ground.level.world().time() < 1.795F) ground.play->step({});  // it starts at 1.3
    ASSERT_EQ(ground.play->heard().size(), 1U);
    EXPECT_NEAR(ground.play->heard()[0].pitch, 0.65, 0.01);
}

TEST(Sound, OfATriggerTakesThePlaceOfItsLast) {
    Playground ground(
        scene_with(hall().add({{{-8, -8, 0}, {8, 8, 8}}}, "trigger_multiple", "noise test/hum.wav"),
                   looping_hum()));
    ground.run(2);
    EXPECT_EQ(ground.play->heard().size(), 1U);
}

TEST(Sound, WobblesWithItsWave) {
    Playground ground(scene_with(
        hall_with_hum("spawnflags 1 health 5 lfotype 1 lforate 102 lfomodvol 25"), looping_hum()));
    ground.run(0.1F);
    EXPECT_NEAR(ground.play->heard()[0].gain, 0.82, 0.01);
    ground.run(0.4F);
    EXPECT_NEAR(ground.play->heard()[0].gain, 0.18, 0.01);
}

TEST(Voices, KeepTheLoudestAndGiveUpTheOldest) {
    const Playground ground(
        scene_with(hall_with_hum("spawnflags 16"), wav_of(tone(441, 1), kRate)));
    Voices& voices = ground.play->voices();
    const VoiceId first = voices.play({.sound = 0});
    VoiceId last = kNone;
    for (int i = 0; i < 100; ++i) last = voices.play({.sound = 0});
    EXPECT_EQ(voices.find(first), nullptr);
    EXPECT_NE(voices.find(last), nullptr);
    EXPECT_EQ(voices.play({.sound = 1}), kNone);

    TestMap map = hall();
    for (int i = 50; i > 0; --i)
        map.add_point("ambient_generic",
                      formatted("message test/hum.wav health 10 origin {},0,64", 10 * i));
    const Playground crowd(scene_with(map, looping_hum()));
    ASSERT_EQ(crowd.play->heard().size(), 32U);
    EXPECT_NEAR(std::ranges::min(crowd.play->heard(), {}, &Heard::gain).gain, 1 - 320 * 1.25 / 1000,
                0.001);
}

TEST(Sounds, ThatAreMissingOrDamagedCostAWarningOnlyWhenAskedFor) {
    MemoryGame game(hall_with_hum("")
                        .add_point("ambient_generic", "message gone.wav")
                        .add_point("ambient_generic", "message !HG_ALERT0"));
    game.files["/games/mod/sound/test/hum.wav"] = bytes_of("OggS....");
    EXPECT_EQ(game.scene().sounds.size(), 3U);
    EXPECT_THAT(game.warning_codes(), testing::IsEmpty());
    const Playground ground(game.scene(MemoryGame::kMap, {.sounds = true}));
    EXPECT_THAT(game.warning_codes(),
                testing::ElementsAre(Code::DamagedCompanion, Code::MissingSound));
    EXPECT_TRUE(ground.play->heard().empty());
}

TEST(Sounds, ThatEachPromiseTheMostSamplesShareALimit) {
    // ADPCM, in 2,048 blocks of a byte that each claim 32,768 samples.
    Buffer wav = bytes_of("RIFF....WAVEfmt ");
    for (const uint32_t word : {20U, 0x10011U, kRate, 0U, 0x40001U, 0x80000002U}) append(wav, word);
    for (const char letter : {'d', 'a', 't', 'a'}) append(wav, letter);
    append(wav, 2048U);
    wav.resize(wav.size() + 2048);

    TestMap map;
    for (const std::string name : {"a", "b", "c"})
        map.add_point("ambient_generic", "message " + name + ".wav");
    MemoryGame game(map);
    for (const std::string name : {"a", "b", "c"})
        game.files["/games/mod/sound/" + name + ".wav"] = wav;
    const Scene scene = game.scene(MemoryGame::kMap, {.sounds = true});
    EXPECT_EQ(scene.sounds.at(1).facts.frames, 1U << 26);
    EXPECT_EQ(scene.sounds.at(2).facts.frames, 0U);
    ASSERT_EQ(game.warnings.size(), 1U);
    EXPECT_THAT(game.warnings[0].message, testing::HasSubstr("samples of sound in the level"));
}

TEST(Wavs, CutAnywhereAreRefusedOrShorter) {
    const Buffer whole = wav_of(tone(441, 0.002), kRate, cue_of(10, 20));
    for (size_t size = 0; size <= whole.size(); ++size) {
        const Result<Sound> sound = read_wav(std::span(whole).first(size));
        ASSERT_EQ(sound.has_value(), size >= 46);
        if (!sound) continue;
        EXPECT_EQ(sound->frames, std::min<size_t>((size - 44) / 2, 44));
        EXPECT_LE(sound->loop.end(), sound->frames);
    }
}

/// A file's samples as libsndfile decodes them, with the channels mixed.
std::vector<float> by_libsndfile(const Path& file) {
    SF_INFO info{};
    SNDFILE* sound = sf_open(file.c_str(), SFM_READ, &info);
    std::vector<float> frame(static_cast<size_t>(info.channels));
    std::vector<float> mono;
    while (sf_readf_float(sound, frame.data(), 1) == 1)
        mono.push_back(32768 * std::accumulate(frame.begin(), frame.end(), 0.0F) /
                       static_cast<float>(frame.size()));
    sf_close(sound);
    return mono;
}

void expect_what_libsndfile_decodes(const Path& file) {
    const std::vector<float> wanted = by_libsndfile(file);
    const Pcm pcm = read_pcm(read_file(file)).value();
    const std::vector<int16_t> decoded = pcm.widened();
    ASSERT_EQ(decoded.size(), read_wav(read_file(file))->frames);
    ASSERT_EQ(decoded.size(), wanted.size());
    const double rounding = pcm.is_wide ? 2 : 129;
    for (size_t i = 0; i < wanted.size(); ++i) ASSERT_NEAR(decoded[i], wanted[i], rounding) << i;
}

TEST(Wavs, OfEveryEncodingHaveTheSamplesThatLibsndfileDecodes) {
    const TemporaryFolder folder;
    const std::vector<int16_t> samples = tone(441, 0.5);
    for (const int encoding : {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                               SF_FORMAT_PCM_32, SF_FORMAT_FLOAT, SF_FORMAT_DOUBLE, SF_FORMAT_ULAW,
                               SF_FORMAT_ALAW, SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM}) {
        for (const auto& [container, channels] :
             {std::pair(SF_FORMAT_WAV, 1), {SF_FORMAT_WAV, 2}, {SF_FORMAT_WAVEX, 2}}) {
            SCOPED_TRACE(formatted("format {:x}, {} channels", container | encoding, channels));
            SF_INFO info{0, kRate, channels, container | encoding, 0, 0};
            if (sf_format_check(&info) == 0) continue;
            SNDFILE* sound = sf_open((folder.path / "a.wav").c_str(), SFM_WRITE, &info);
            sf_command(sound, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
            sf_writef_short(sound, samples.data(), std::ssize(samples) / channels);
            sf_close(sound);
            expect_what_libsndfile_decodes(folder.path / "a.wav");
        }
    }
}

TEST(Sound, OfManyLoudVoicesIsTurnedDownAndNotCut) {
    TestMap map = hall();
    for (int i = 0; i < 20; ++i)
        map.add_point("ambient_generic", "message test/hum.wav health 10 spawnflags 1");
    Studio studio(map, looping_hum());
    studio.record(1);
    // A sine's loudness is its peak over the root of 2. One that is cut comes near its peak.
    EXPECT_NEAR(Measure(studio.ear(), 0.5).loudness, 32767 / std::numbers::sqrt2, 1000);
}

TEST_F(Corpus, WavsHaveTheSamplesThatLibsndfileDecodes) {
    int loops = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
        if (entry.path().extension() != ".wav") continue;
        SCOPED_TRACE(entry.path());
        const Buffer file = read_file(entry.path());
        const Sound sound = read_wav(file).value();
        expect_what_libsndfile_decodes(entry.path());
        EXPECT_EQ(sound.loop.count > 0, as_text(file).find("cue ") != std::string_view::npos);
        loops += sound.loop.count > 0 ? 1 : 0;
    }
    EXPECT_GT(loops, 15);
}

}  // namespace
}  // namespace leafcast::test

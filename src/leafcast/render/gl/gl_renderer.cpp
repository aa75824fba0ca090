#include "leafcast/render/gl/gl_renderer.h"

#include <glm/mat4x4.hpp>

#include "leafcast/render/gl/meshes.h"
#include "leafcast/render/gl/programs.h"
#include "leafcast/render/gl/textures.h"
#include "leafcast/runtime/draw/sky.h"
#include "leafcast/system/gl/context.h"

namespace leafcast {
namespace {

/// The picture is drawn upside down, so that its rows are read back from the top.
glm::mat4 model_to_clip(const View& view, const Transform& model) {
    const vec3 eye = model.to_model(view.eye.origin);
    const auto row = [&](vec3 direction) {
        const vec3 in_model = model.turn_back(direction);
        return vec4(in_model, -dot(in_model, eye));
    };
    const vec4 x = row(-view.eye.left / view.half_extent.x);
    const vec4 y = row(-view.eye.up / view.half_extent.y);
    const vec4 z = row(view.eye.forward);
    const vec4 one(0, 0, 0, 1);
    // Without a far plane of the game's, one that no map reaches.
    const float far = view.far_distance > 0 ? view.far_distance : 1e7F;
    const float near = View::kNear;
    const vec4 depth = view.parallel ? (2.0F * z - (far + near) * one) / (far - near)
                                     : ((far + near) * z - 2 * far * near * one) / (far - near);
    return transpose(glm::mat4(x, y, depth, view.parallel ? one : z));
}

vec3 unit_color(Rgba color) {
    return widened(color) / 255.0F;
}

void set_enabled(GLenum capability, bool enabled) {
    enabled ? glEnable(capability) : glDisable(capability);
}

/// What the picture is drawn in.
class Framebuffer {
public:
    Framebuffer(uint32_t width, uint32_t height) {
        glGenFramebuffers(1, &name_);
        glGenRenderbuffers(2, buffers_.data());
        resize(width, height);
    }

    void resize(uint32_t width, uint32_t height) {
        size = {width, height};
        bind();
        const auto attach = [&](GLenum attachment, GLenum format, GLuint buffer) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, buffers_[0]);
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, buffers_[1]);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            refuse(Code::OverLimit, "the OpenGL driver cannot draw a picture of {}x{}", width,
                   height);
        }
    }

    void bind() const {
        glBindFramebuffer(GL_FRAMEBUFFER, name_);
        glViewport(0, 0, size.x, size.y);
    }

    glm::ivec2 size{0};

private:
    GLuint name_ = 0;
    std::array<GLuint, 2> buffers_{};
};

bool blend_alike(const DrawState& one, const DrawState& other) {
    const auto parts_of = [](const DrawState& each) {
        return std::tuple(each.blend, each.amount, each.depth_slot, each.is_over_all(),
                          each.is_sky());
    };
    return parts_of(one) == parts_of(other);
}

/// Sets the state that is not a shader's, from the parts that blend_alike() compares.
void set_blending(const DrawState& draw_state) {
    const bool translucent = is_translucent(draw_state.blend);
    set_enabled(GL_BLEND, translucent);
    glDepthMask(translucent ? GL_FALSE : GL_TRUE);
    glDepthFunc(draw_state.is_over_all() ? GL_ALWAYS : GL_LEQUAL);
    glBlendColor(0, 0, 0, static_cast<float>(draw_state.amount) / 255);
    glBlendFuncSeparate(draw_state.blend == Blend::Additive ? GL_CONSTANT_ALPHA : GL_SRC_ALPHA,
                        is_additive(draw_state.blend) ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                        GL_ONE);
    // The far plane does not cut the sky. In WebGL, its shader sees to that.
    if (!gl::kIsWebGl) set_enabled(gl::kDepthClamp, draw_state.is_sky());
    // A slot is more than a vertex is moved by snapping, and than depth is rounded.
    const auto slot = static_cast<float>(draw_state.depth_slot);
    set_enabled(GL_POLYGON_OFFSET_FILL, slot > 0);
    glPolygonOffset(-slot / 16, -2 * slot);
}

/// This is true of most successive draws, which then need no other change of state.
bool differ_only_in_texture(const gl::Draw& one, const gl::Draw& other) {
    DrawState with_its_texture = one.draw_state;
    with_its_texture.texture = other.draw_state.texture;
    return !one.draw_state.is_sky() && !other.draw_state.is_sky() &&
           with_its_texture == other.draw_state && one.brush == other.brush &&
           one.scroll == other.scroll && one.culls == other.culls;
}

}  // namespace

struct GlRenderer::State {
    State(const Level& level, const RenderSettings& chosen, GlContext which)
        : context(which == GlContext::Own ? std::make_unique<gl::Context>() : nullptr),
          target(chosen.width, chosen.height),
          tables({}, level.settings->rules),
          atlas(level),
          filter(chosen.filter),
          meshes(level, atlas) {
        textures[0].emplace(level, tables, filter);
        glEnable(GL_DEPTH_TEST);
        glDisable(GL_DITHER);
        // A driver that refuses our shaders does so here, where it can be reported.
        programs.with(gl::kTextured | gl::kLit);
    }

    void use() const {
        if (context) context->use();
        target.bind();
    }

    void meet_neighbours(const Frame& frame) {
        for (const LandFrame& land : frame.lands) {
            if (std::exchange(editions[land.slot], land.edition) == land.edition) continue;
            if (textures[land.slot]) textures[land.slot]->forget();
            textures[land.slot].emplace(*land.level, tables, filter);
        }
    }

    /// Before any draw: an upload between two would make the driver wait for the first.
    void refresh_light(const Frame& frame) {
        const bool kept_are_fresh = lit_edition == frame.kept.edition &&
                                    lit_styles == *frame.styles && frame.lights.empty();
        lit_edition = frame.lights.empty() ? frame.kept.edition : 0;
        lit_styles = *frame.styles;
        for (const VisibleSurface& visible :
             frame.surfaces.subspan(kept_are_fresh ? frame.kept.surfaces : 0)) {
            const Batch& batch = frame.batches[visible.batch];
            if (batch.draw_state.lit)
                counts.luxels += atlas.refresh(frame, visible.surface, batch.brush);
        }
        for (const Facet& facet : frame.facets) {
            if (facet.draw_state.lit)
                counts.luxels += atlas.refresh(frame, facet.surface, facet.owner);
        }
    }

    /// `features` are those of its textures.
    void set_program(const Frame& frame, const gl::Draw& draw, unsigned features) {
        const DrawState& draw_state = draw.draw_state;
        const Fog& fog = frame.fog;
        if (draw_state.lit) features |= gl::kLit;
        if (draw_state.shaded) features |= gl::kShaded;
        if (draw_state.colored) features |= gl::kColored;
        if (draw_state.cuts()) features |= gl::kMasked;
        if (is_translucent(draw_state.blend)) features |= gl::kTranslucent;
        if (fog.present() && draw_state.takes_fog()) features |= gl::kFog;
        const bool has_passes = (features & gl::kFog) != 0 && frame.fogs_in_passes(draw_state);
        if (has_passes) features |= gl::kFogPasses;

        gl::Program& program = programs.with(features);
        const Transform& placement = frame.brushes[draw.brush].placement;
        glUseProgram(program.name);
        program.to_clip.set(model_to_clip(frame.view, placement));
        program.scroll.set(draw.scroll);
        program.eye.set(placement.to_model(frame.view.eye.origin));
        program.color.set(
            vec4(unit_color(draw_state.tint), static_cast<float>(draw_state.amount) / 255));
        program.gain.set(tables.gain);
        program.alpha_cut.set((static_cast<float>(draw_state.alpha_cut) + 0.5F) / 255);
        program.fog_color.set(has_passes ? fog.pass_color()
                                         : unit_color(fog_color_for(fog, draw_state.blend)));
        program.fog.set({fog.clear, fog.density, fog.density_squared, fog.sky_clear});
        program.drift.set(cloud_drift(frame.time));
    }

    std::unique_ptr<gl::Context> context;  // first, for all the others need it
    Framebuffer target;
    LookTables tables;
    gl::LightAtlas atlas;
    Filter filter;
    std::array<std::optional<gl::Textures>, kMostLevels> textures;  ///< by LandFrame::slot
    std::array<uint32_t, kMostLevels> editions{};
    gl::Meshes meshes;
    gl::Programs programs;
    Image picture;
    GlCounts counts;
    uint32_t lit_edition = 0;  ///< of the kept surfaces whose light is that of `lit_styles`
    StyleValues lit_styles{};
};

Result<std::unique_ptr<GlRenderer>> GlRenderer::create(const Level& level,
                                                       const RenderSettings& settings,
                                                       GlContext context) {
    return attempt([&] {
        return std::unique_ptr<GlRenderer>(
            new GlRenderer(std::make_unique<State>(level, settings, context)));
    });
}

GlRenderer::GlRenderer(std::unique_ptr<State> state) : state_(std::move(state)) {}

GlRenderer::~GlRenderer() = default;

void GlRenderer::draw(const Frame& frame) {
    State& state = *state_;
    state.use();
    state.counts = {};
    if (state.tables.made_for != frame.look->made_for) {
        state.tables = *frame.look;
        for (auto& each : state.textures) {
            if (each) each->forget();
        }
        state.atlas.forget();
        state.lit_edition = 0;
    }
    state.meet_neighbours(frame);
    state.refresh_light(frame);

    const vec3 background = unit_color(frame.background());
    glClearColor(background.r, background.g, background.b, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const gl::Draw* last = nullptr;
    unsigned last_features = 0;
    for (const gl::Draw& draw : state.meshes.prepare(frame)) {
        const unsigned features = state.textures[draw.slot]->bind(draw.draw_state);
        if (!last || features != last_features || !differ_only_in_texture(*last, draw)) {
            if (!last || !blend_alike(last->draw_state, draw.draw_state))
                set_blending(draw.draw_state);
            if (!last || last->culls != draw.culls) set_enabled(GL_CULL_FACE, draw.culls);
            state.set_program(frame, draw, features);
        }
        state.meshes.submit(draw, std::exchange(last, &draw));
        last_features = features;
        ++state.counts.draws;
    }
    state.counts.indices = state.meshes.indices_sent();
    if (!gl::kIsWebGl) glFinish();  // a page must not wait
}

void GlRenderer::resize(uint32_t width, uint32_t height) {
    state_->use();
    state_->target.resize(width, height);
}

const Image& GlRenderer::picture() {
    state_->use();
    const glm::ivec2 size = state_->target.size;
    Image& picture = state_->picture =
        Image(static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y));
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    return picture;
}

void GlRenderer::show() {
    state_->use();
    const glm::ivec2 size = state_->target.size;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, size.y, size.x, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

GlCounts GlRenderer::counts() const {
    return state_->counts;
}

std::string GlRenderer::device() const {
    state_->use();
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

}  // namespace leafcast

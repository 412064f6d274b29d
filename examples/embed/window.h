// A window, its Vulkan surface, and the little input that the example needs: by Win32 on Windows, and else by GLFW.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <glm/glm.hpp>
#include <span>
#include <stdexcept>

/// Left and right count alike.
enum class Key { Control, Alt, L };

#ifdef _WIN32

#define NOMINMAX
#include <windows.h>
// It needs windows.h first.
#include <vulkan/vulkan_win32.h>

class Window {
public:
    Window(int width, int height, const char* title) {
        const WNDCLASSA kind{.lpfnWndProc = answer,
                             .hInstance = module_,
                             .hCursor = LoadCursor(nullptr, IDC_ARROW),
                             .lpszClassName = title};
        RegisterClassA(&kind);
        handle_ = CreateWindowA(title, title, style | WS_VISIBLE, CW_USEDEFAULT, 0, width, height, nullptr, nullptr,
                                module_, nullptr);
        if (handle_ == nullptr) throw std::runtime_error("there is no display");
    }
    ~Window() { DestroyWindow(handle_); }

    static std::span<const char* const> extensions() {
        static constexpr std::array names{VK_KHR_SURFACE_EXTENSION_NAME, VK_KHR_WIN32_SURFACE_EXTENSION_NAME};
        return names;
    }

    VkResult createSurface(VkInstance instance, VkSurfaceKHR* surface) const {
        const VkWin32SurfaceCreateInfoKHR info{VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR, nullptr, 0, module_,
                                               handle_};
        return vkCreateWin32SurfaceKHR(instance, &info, nullptr, surface);
    }

    /// False once the user has closed it.
    bool poll() const {
        for (MSG message; PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE) != 0; DispatchMessageA(&message)) {
            if (message.message == WM_QUIT) return false;
        }
        return true;
    }

    void resize(int width, int height) const {
        RECT outer{0, 0, width, height};
        AdjustWindowRect(&outer, style, FALSE);
        SetWindowPos(handle_, nullptr, 0, 0, outer.right - outer.left, outer.bottom - outer.top,
                     SWP_NOMOVE | SWP_NOZORDER);
    }

    glm::ivec2 size() const {
        RECT inner;
        GetClientRect(handle_, &inner);
        return {inner.right, inner.bottom};
    }

    glm::dvec2 pointer() const {
        POINT point;
        GetCursorPos(&point);
        return {point.x, point.y};
    }

    bool isDown(Key key) const {
        return GetKeyState(std::array{VK_CONTROL, VK_MENU, int{'L'}}[static_cast<int>(key)]) < 0;
    }

private:
    static constexpr DWORD style = WS_OVERLAPPEDWINDOW;

    static LRESULT CALLBACK answer(HWND window, UINT message, WPARAM first, LPARAM second) {
        if (message != WM_CLOSE) return DefWindowProcA(window, message, first, second);
        PostQuitMessage(0);
        return 0;
    }

    HINSTANCE module_ = GetModuleHandleA(nullptr);
    HWND handle_;
};

#else

#include <GLFW/glfw3.h>

class Window {
public:
    Window(int width, int height, const char* title) {
        if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        handle_ = glfwCreateWindow(width, height, title, nullptr, nullptr);
    }
    ~Window() { glfwTerminate(); }

    static std::span<const char* const> extensions() {
        uint32_t count = 0;
        const char** names = glfwGetRequiredInstanceExtensions(&count);
        return {names, count};
    }

    VkResult createSurface(VkInstance instance, VkSurfaceKHR* surface) const {
        return glfwCreateWindowSurface(instance, handle_, nullptr, surface);
    }

    /// False once the user has closed it.
    bool poll() const {
        glfwPollEvents();
        return glfwWindowShouldClose(handle_) == GLFW_FALSE;
    }

    void resize(int width, int height) const { glfwSetWindowSize(handle_, width, height); }

    glm::ivec2 size() const {
        glm::ivec2 size;
        glfwGetFramebufferSize(handle_, &size.x, &size.y);
        return size;
    }

    glm::dvec2 pointer() const {
        glm::dvec2 place;
        glfwGetCursorPos(handle_, &place.x, &place.y);
        return place;
    }

    bool isDown(Key key) const {
        const auto either = [&](int left, int right) {
            return glfwGetKey(handle_, left) == GLFW_PRESS || glfwGetKey(handle_, right) == GLFW_PRESS;
        };
        if (key == Key::L) return either(GLFW_KEY_L, GLFW_KEY_L);
        return key == Key::Alt ? either(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT)
                               : either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    }

private:
    GLFWwindow* handle_;
};

#endif

--- Makes a class. Calling it builds an instance and runs `init`.
return function(parent)
  local cls = {}
  cls.__index = cls
  return setmetatable(cls, {
    __index = parent,
    __call = function(_, ...)
      local instance = setmetatable({}, cls)
      instance:init(...)
      return instance
    end,
  })
end

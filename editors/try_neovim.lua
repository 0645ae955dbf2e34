-- The steps that try_neovim.py has Neovim take.
local book, line, old, new = unpack(arg)

local function await(what, condition)
  assert(vim.wait(60000, condition, 50), "waited in vain for " .. what)
end

local function findings()
  return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
end

local checked = false
vim.api.nvim_create_autocmd("DiagnosticChanged", { callback = function() checked = true end })
vim.cmd.edit(book)
await("the first check", function() return checked end)
assert(#findings() == 0, "the book has findings before the edit")

vim.cmd(("%ss/%s/%s/"):format(line, old, new))
await("a diagnostic", function() return #findings() > 0 end)
local finding = findings()[1]
io.write(("ok: Neovim %s shows on line %d: %s\n"):format(vim.version(), finding.lnum + 1, finding.message))

vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
vim.lsp.buf.code_action({ apply = true })
await("the diagnostic to go", function() return #findings() == 0 end)

vim.fn.search("§", "w")
vim.lsp.buf.rename("3")
await("the rename", function() return vim.fn.search("§3", "nw") > 0 end)
vim.cmd("silent write")
